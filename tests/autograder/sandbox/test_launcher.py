from types import SimpleNamespace

from autograder.sandbox import launcher
from autograder.sandbox.launcher import runners
from autograder.spec.lesson_tests import LessonTests
from helpers.judging.calling import Calls
from helpers.judging.kinds import Kind
from helpers.limits import Limits
from helpers.running import runner as running
from helpers.running.processes import fresh_process
from helpers.running.runner import Runner
from tests.support import LESSON, RIGHT


def test_other_systems_grade_in_fresh_processes_and_say_what_is_missing(monkeypatch):
    standard, limits = LessonTests.draw(LESSON, seed=1), Limits(cpu_seconds=1)
    answers = RIGHT | {"precision": "def precision(a, b):\n    return sum(range(10**14))"}
    with monkeypatch.context() as patch:
        patch.setattr(launcher, "sys", SimpleNamespace(platform="win32"))
        with runners("", limits) as started:
            pass
    with Runner(started.launch, limits) as runner:
        verdicts = standard.judge(runner, standard.program(list(answers.values())))
    assert "could read your files" in started.permit(unconfined=True)
    assert {name: v.kind for name, v in verdicts.items() if not v.passed} == {"precision": "time"}


def test_memory_is_limited_without_help_from_the_system():
    standard = LessonTests.draw(LESSON, seed=1)
    greedy = (
        "def accuracy(a, b):\n    import time\n    held = np.ones(4 * 10**7)\n    time.sleep(99)"
    )
    with Runner(fresh_process, Limits(cpu_seconds=30, memory_mb=250)) as runner:
        assert standard.judge(runner, standard.program([greedy]))["accuracy"].kind == "memory"


def test_one_stall_of_the_machine_costs_no_marks(runner, monkeypatch):
    stalls, real = [Calls([], Kind.TIME)], running._call
    monkeypatch.setattr(running, "_call", lambda *given: stalls.pop() if stalls else real(*given))
    standard = LessonTests.draw(LESSON, seed=1)
    assert standard.judge(runner, standard.program([RIGHT["accuracy"]]))["accuracy"].passed
    assert not stalls


def test_a_module_cannot_be_laid_outside_the_runners_folder(runner, tmp_path):
    runner.modules = {str(tmp_path / "outside.py"): "", "inside.py": "A = 1"}
    assert not runner.attempt("import inside\nassert inside.A == 1").error
    assert not list(tmp_path.iterdir())
