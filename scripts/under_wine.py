"""Try this checkout with Windows Python, under Wine on Linux.

python scripts/under_wine.py FOLDER [STEP...]

It needs Wine, binutils and micromamba (on Debian: `apt-get install wine wine64 binutils`), and a
network. FOLDER keeps Wine's prefix, Python and the course's .venv, about 3 GB in all. So a second
run only copies the checkout again. With no STEP, all run, each using what the earlier ones made.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_SECONDS = 3600


class Step(NamedTuple):
    name: str
    arguments: str  # of run.py. {port} is a free port.
    says: str = ""  # in its output, or in the page that it serves
    makes: str = ""  # a file
    serves: str = ""  # a page on that port. The command is ended once it has served it.
    status: int = 0


CLASS = "--out grading-demo"
STEPS = [
    Step("start-page", "", "Evaluation metrics", serves="/api/contents/START_HERE.ipynb"),
    Step("lesson", "jupyter execute solutions/01_evaluation_metrics.ipynb"),
    Step("demo", "autograder demo --students 6", "6 graded", "grading-demo/marks.csv"),
    Step("refusal", f"autograder grade 1 {CLASS}", "WSL", status=1),
    Step("unconfined", f"autograder grade 1 --unconfined {CLASS}", "6 graded"),
    Step(
        "exam",
        f"autograder exam midterm 1 2 --versions 2 {CLASS}",
        makes="grading-demo/exams/midterm/print.pdf",
    ),
    Step(
        "scans",
        f"autograder import quiz-01 grading-demo/synthetic/quiz-01-scans.pdf {CLASS}",
        "answers to mark",
    ),
    Step(
        "desk",
        f"autograder mark --no-browser --port {{port}} {CLASS}",
        '"owners"',
        serves="/pile?assessment=quiz-01&question=1",
    ),
    Step("limits", "pytest -q -n0 tests/autograder/sandbox/test_time_limits.py", "passed"),
    Step("open-file", "pytest -q -n0 tests/autograder/test_files.py", "1 passed"),
]


class Wine:
    def __init__(self, folder: Path) -> None:
        self.folder, self.course = folder, folder / "course"
        self.python = folder / "python" / "python.exe"
        self.environment = os.environ | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winebrowser.exe=",
            "PYTHONUNBUFFERED": "1",
        }

    def must(self, *command: str | Path) -> None:
        subprocess.run(command, env=self.environment, cwd=self.folder, check=True)

    def set_up(self) -> None:
        """All but the first line make up for something that Wine 8 lacks."""
        conda = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"]
        self.must("micromamba", "create", "-qy", "-p", self.python.parent, *conda, "python=3.12")
        self.must("wine", "reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f")
        self.must("wineserver", "--wait")
        system = self.folder / "prefix/drive_c/windows/system32"
        shutil.copyfile(self.python.with_name("ucrtbase.dll"), system / "ucrtbase.dll")  # for NumPy
        (self.python.parent / "DLLs/_wmi.pyd").unlink(missing_ok=True)
        # Programs written in Rust, such as uv, take random numbers from this library.
        exports = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        (definition := self.folder / "random.def").write_text(exports)
        library = system / "bcryptprimitives.dll"
        self.must("ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, definition)

    def copy_checkout(self) -> None:
        """As it is on disk, committed or not. Only the environment stays from the last run."""
        self.course.mkdir(exist_ok=True)
        for old in self.course.iterdir():
            if old.name != ".venv":
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (self.course / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(ROOT / name, self.course / name)

    def passes(self, step: Step) -> bool:
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        arguments, said = step.arguments.format(port=port).split(), list[str]()
        # Under Wine 8, Python starts only if its standard streams are pipes.
        with subprocess.Popen(
            ["wine", self.python, "run.py", *arguments],
            cwd=self.course,
            env=self.environment | {"JUPYTER_PORT": str(port)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process:
            echo = threading.Thread(target=_echo, args=(process, said))
            echo.start()
            try:
                if step.serves:
                    page = _served(process, port, step.serves, said)
                    return bool(page) and step.says in page
                status = process.wait(PATIENCE_SECONDS)
            finally:  # This ends the programs of our own prefix, and no others.
                subprocess.run(["wineserver", "--kill"], env=self.environment)
                echo.join()
        is_made = (self.course / step.makes).exists()
        return status == step.status and step.says in "".join(said) and is_made


def _echo(process: "subprocess.Popen[str]", said: list[str]) -> None:
    for line in process.stdout or ():
        said.append(line)
        print(f"    {line}", end="", flush=True)


def _served(process: "subprocess.Popen[str]", port: int, page: str, said: list[str]) -> str:
    """That page, fetched with the token that the command prints."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(1)
        if not (token := re.search(r"token=[\w-]+", "".join(said))):
            continue
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request("GET", f"{page}{'&' if '?' in page else '?'}{token[0]}")
            response = connection.getresponse()
            return response.read().decode() if response.status == 200 else ""
    return ""


def main(folder: Path, chosen: Sequence[str]) -> None:
    if unknown := set(chosen) - {step.name for step in STEPS}:
        sys.exit(f"There is no step called {', '.join(sorted(unknown))}.")
    ours = folder / "under-wine"
    if folder.exists() and any(folder.iterdir()) and not ours.exists():
        sys.exit(f"{folder} is in use. Give a new folder, or one from an earlier run.")
    folder.mkdir(parents=True, exist_ok=True)
    ours.touch()
    wine = Wine(folder)
    if not ours.read_text():
        wine.set_up()
        ours.write_text("ready")
    wine.copy_checkout()
    results = {}
    for step in (step for step in STEPS if step.name in chosen or not chosen):
        print(f"{step.name}: python run.py {step.arguments}", flush=True)
        results[step.name] = wine.passes(step)
    for name, passed in results.items():
        print(f"{name}: {'ok' if passed else 'FAILED'}")
    sys.exit(not all(results.values()))


if __name__ == "__main__":
    if not sys.argv[1:] or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
