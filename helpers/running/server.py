"""The runner: the one process in which student code runs. It is told inputs, never answers.

Each request is a line of JSON that names a method of `Server`, and each reply is a line of JSON.
Before each statement the runner also sends that statement's number, so that the judge knows which
one to leave out if the process dies.
"""

import json
import os
import sys
from functools import cached_property
from typing import IO, Any

from helpers.judging.calling import Discard
from helpers.limits import CELL_TEXT
from helpers.running.execution import execute
from helpers.running.namespace import Failure, Namespace, Sent
from helpers.running.timer import Timer


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    sys.path.append(os.getcwd())  # The lesson's files and the student's may include modules.
    sys.dont_write_bytecode = True
    sys.stdout = sys.stderr = Discard()
    with Timer(tells_watchdog=True) as timer:
        server = Server(requests, replies, timer)
        server.send("started")
        for line in requests:
            method, arguments = json.loads(line)
            server.send(getattr(server, method)(**arguments))


class Server:
    def __init__(self, requests: IO[bytes], replies: IO[bytes], timer: Timer) -> None:
        self.requests, self.replies, self.timer = requests, replies, timer

    @cached_property
    def notebook(self) -> Namespace:
        """Made late, since it changes the process in ways that IPython's shell must not meet."""
        return Namespace()

    def send(self, line: object) -> None:
        self.replies.write(f"{line}\n".encode())
        self.replies.flush()

    def rehearse(self, packages: list[str], private: list[str]) -> str:
        from helpers.running.rehearsal import rehearse  # The grader has no need of it.

        rehearse(packages, private)
        return "null"

    def load(self, statements: list[Sent], afresh: dict[str, Any] | None) -> str:
        """Replies with all failures since the notebook was begun afresh."""
        if afresh is not None:
            self.notebook = Namespace(afresh["exercises"])
            self.notebook.lend(afresh["lent"])
        self.notebook.load(statements, self.send)
        failures = self.notebook.failures.items()
        return json.dumps([[at, *(text[:CELL_TEXT] for text in texts)] for at, texts in failures])

    def call(self, name: str, is_value: bool, replaces: list[str], seconds: float) -> str:
        """The inputs follow on a line of their own."""
        inputs = json.loads(self.requests.readline())
        limit = self.timer.limit(seconds)
        return self.notebook.call(name, is_value, inputs, replaces, limit).to_json()

    def attempt(self, source: str) -> str:
        """Replies with the `Failure` of this code, whose fields are empty if it has none."""
        try:
            execute(source, self.notebook.names)
        except Exception as error:
            return json.dumps(Failure.of(error))
        return json.dumps(Failure("", "", ""))

    def open_shell(self, place: str) -> str:
        """From here on, the runner serves only `cell`. Replies with its error, if any."""
        try:
            from helpers.running.shell import Shell  # Only plain nbgrader notebooks need IPython.

            self.shell = Shell(place)
        except Exception as error:
            return ascii(error)
        return ""

    def cell(self, source: str, seconds: float, token: str) -> str:
        reply = self.shell.run(source, self.timer.limit(seconds)) | {"token": token}
        return json.dumps(reply, ensure_ascii=False).encode(errors="replace").decode()


def detach_standard_streams() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    os.close(nowhere)


def main() -> None:
    """Serve over standard input and output, which student code then no longer has."""
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    detach_standard_streams()
    serve(requests, replies)
