"""Student code tries to reach files and a server that these tests set up."""

import socket
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from autograder.files import PACKAGE
from autograder.sandbox.launcher import runners
from autograder.spec.lesson_tests import LessonTests
from helpers.limits import Limits
from helpers.running.answers import ExerciseTests
from helpers.running.runner import Runner
from tests.support import COMPUTES_RECALL, LESSON, RIGHT

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="It expects the errors of Linux.")
STANDARD = LessonTests.draw(LESSON, seed=3)


@pytest.fixture(autouse=True)
def confined(warm):
    if warm.gaps:
        pytest.skip(f"On this system student code can {warm.gaps[0]}.")


SLICED = "def f_score(*given):\n    return {}"
# No slice reaches this cell, so the line runs only when all cells run in order.
IN_ORDER = """try:
    seen = {}
except Exception as error:
    seen = type(error).__name__
def f_score(*given):
    return globals()["seen"]"""


@pytest.fixture(params=[SLICED, IN_ORDER], ids=["sliced", "in-order"])
def told(request):
    def after(runner, line):
        """What the student would be shown after running `line`."""
        standard = replace(STANDARD, tests={"f_score": ExerciseTests(LESSON.suites["f_score"])})
        cells = ["import os, socket, subprocess", request.param.format(line)]
        return standard.judge(runner, standard.program(cells))["f_score"].example.result

    return after


def test_its_own_folder_is_usable(told, runner):
    assert "'kept'" in told(runner, "(open('n', 'w').write('kept'), open('n').read())")


def test_cannot_read_solutions_specs_or_other_files(told, runner, tmp_path):
    (tmp_path / "gradebook.db").write_text("marks")
    for path in (LESSON.path, PACKAGE / "exercises/labels.py", tmp_path / "gradebook.db"):
        assert "PermissionError" in told(runner, f"open({str(path)!r}).read()")
    assert "PermissionError" in told(runner, f"os.listdir({str(tmp_path)!r})")


def test_cannot_change_files_outside(told, runner, tmp_path):
    (path := tmp_path / "marks").write_text("marks")
    for act in ("open({}, 'a')", "os.remove({})", "os.chmod({}, 0)", "os.truncate({}, 0)"):
        assert "PermissionError" in told(runner, act.format(repr(str(path))))
    assert path.read_text() == "marks"


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_cannot_connect(told, runner, kind):
    with socket.socket(type=kind) as server:
        server.bind(("127.0.0.1", 0))
        line = f"socket.socket(type={int(kind)}).connect({server.getsockname()})"
        assert "PermissionError" in told(runner, line)


@ON_LINUX
def test_the_sockets_of_an_event_loop_reach_nothing_else(told, runner, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as server:
        server.bind(address := str(tmp_path / "s"))
        pair = "socket.socketpair({})[0]"
        for act in (f".connect({address!r})", f".sendto(b'x', {address!r})"):
            assert "PermissionError" in told(runner, pair.format("") + act)
        assert "PermissionError" in told(runner, pair.format("type=socket.SOCK_DGRAM"))


@ON_LINUX
def test_cannot_signal_or_start_processes(told, runner):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert "PermissionError" in told(runner, f"os.kill({bystander.pid}, 15)")
        assert "PermissionError" in told(runner, f"open('/proc/{bystander.pid}/environ').read()")
        assert bystander.poll() is None
        bystander.kill()
    assert "PermissionError" in told(runner, "os.fork()")


def test_sees_no_environment_and_no_specs_and_leaves_nothing(told, monkeypatch):
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "secret")
    before = set(psutil.Process().children(recursive=True))
    with runners("", Limits()) as started, Runner(started.launch, Limits()) as runner:
        assert "returned 'unset'" in told(runner, "os.environ.get('INSTRUCTOR_TOKEN', 'unset')")
        loaded = (
            "[m for m in os.sys.modules if m.startswith('autograder.') and '.sandbox' not in m]"
        )
        assert "returned []" in told(runner, loaded)
    assert set(psutil.Process().children(recursive=True)) == before


ROUTES = pytest.mark.parametrize("first", ["pass", "globals()['only_in_order']"])


@ROUTES
def test_a_lent_solution_does_not_reach_the_feedback(runner, first):
    spy = f"only_in_order = 1\ndef recall(a, b):\n    {first}\n    raise ValueError(__import__('inspect').getsource(precision))"
    answers = RIGHT | {"precision": COMPUTES_RECALL, "recall": spy}
    verdict = STANDARD.judge(runner, STANDARD.program(list(answers.values())))["recall"]
    assert verdict.share == 0 and "Share of the examples" not in repr(verdict)


@ROUTES
def test_hidden_inputs_do_not_reach_the_feedback(runner, first):
    right = RIGHT["accuracy"].replace("def accuracy", "def inner")
    spy = f"""{right}
only_in_order = 1
def accuracy(a, b):
    {first}
    if len(a) > 41:
        np.leak = "LEAKED"
        raise ValueError("LEAKED")
    return inner(a, b)
def recall(a, b):
    {first}
    return getattr(np, "leak", None)"""
    verdicts = STANDARD.judge(runner, STANDARD.program([spy]))
    assert verdicts["accuracy"].kind == "hidden" and "LEAKED" not in repr(verdicts)
