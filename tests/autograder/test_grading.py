"""Reruns, marks by hand, settings, and faults."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from autograder.commands import grade as grading
from autograder.course import ours
from autograder.demo import make_class
from autograder.kinds.lesson import standard
from autograder.kinds.notebooks import worker
from autograder.opening import open_term
from tests.support import (
    COMPUTES_RECALL,
    ENVIRONMENT,
    FULL,
    LESSON,
    Notebook,
    autograder,
    configure,
    grade,
    mark_by_hand,
    read_csv,
    write_all,
)


def state(out):
    kept = ("marks.csv", "students.json", "results/*/*.json", "pages/*/*.html", "*ed/*/*/*.ipynb")
    return {path.relative_to(out): path.read_bytes() for glob in kept for path in out.glob(glob)}


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_killed_run_with_many_jobs_ends_like_an_unbroken_one_with_one(tmp_path):
    make_class(LESSON, folder := tmp_path / "in", size=24)
    unbroken, broken = configure(tmp_path / "unbroken"), configure(tmp_path / "broken")
    expected = grade(folder, unbroken, "--jobs", 1)
    command = [sys.executable, "-m", "autograder", "grade", "1", folder, "--out", broken]
    for sign in ("gradebook.db", "standards", "results", "submitted", "pages"):
        with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.DEVNULL) as grader:
            while not (broken / sign).exists() and grader.poll() is None:
                time.sleep(0.002)
            family = psutil.Process(grader.pid).children(recursive=True)
            grader.kill()
        patience = time.monotonic() + 60
        while any(map(is_alive, family)):
            assert time.monotonic() < patience, "A process outlived the grader."
            time.sleep(0.05)
    assert grade(folder, broken, "--jobs", 3) == expected
    assert state(broken) == state(unbroken)


def test_marks_by_hand_survive_and_a_changed_answer_is_flagged(tmp_path):
    folder, out = tmp_path / "in", configure(tmp_path / "out")
    write_all(folder, {f"{name}.ipynb": Notebook() for name in ("ann", "bo", "cy")})
    grade(folder, out)
    for student in ("ann", "bo", "cy"):
        mark_by_hand(out, student, 2.5, "Say <why>.")
    write_all(folder, {"bo.ipynb": Notebook("Another answer."), "cy.ipynb": b"{"})
    students = grade(folder, out)
    assert {row["student"]: row["total"] for row in read_csv(out / "marks.csv")} == dict.fromkeys(
        students, f"{FULL + 2.5:g}"
    )
    assert students["ann"]["notes"] == []
    assert "Changed since it was marked" in " ".join(students["bo"]["notes"])
    assert "earlier one and its marks are kept" in " ".join(students["cy"]["notes"])
    assert "marked by hand (1): bo" in autograder("feedback", 1, "--out", out).stdout
    assert "Say &lt;why&gt;." in (out / "pages" / LESSON.name / "ann.html").read_text()


def test_settings_change_points_and_apply_lateness(tmp_path):
    folder, out = tmp_path / "in", configure(tmp_path / "out")
    book = Notebook(precision=COMPUTES_RECALL)
    write_all(folder, {f"L_{n}_attempt_2027-02-03-09-00-00_a.ipynb": book for n in ("ann", "bo")})
    write_all(folder, {"cy.ipynb": book})
    assert grade(folder, out)["ann"]["score"] == FULL - 2
    configure(
        out,
        """time_zone = "Europe/Oslo"
        late = {percent_per_day = 10}
        [lessons.1]
        due = 2027-02-01
        points = {accuracy = 5}
        skip = ["precision"]
        written = false
        extensions = {bo = 2027-02-03 09:00:00}""",
    )
    assert grade(folder, out)["ann"]["max_score"] == 20
    rows = {row["student"]: row for row in read_csv(out / "marks.csv")}
    columns = ("before_penalty", "total", "out_of", "unmarked")
    assert [rows["ann"][column] for column in columns] == ["20", "16", "20", ""]
    assert rows["bo"]["total"] == rows["cy"]["total"] == "20"
    assert "no time" in rows["cy"]["notes"]


def test_a_second_grader_is_refused(tmp_path):
    write_all(tmp_path, {"ann.ipynb": Notebook()})
    with open_term(ours(), tmp_path / "out", create=True):
        done = autograder("grade", 1, "ann.ipynb", "--out", "out", cwd=tmp_path, ok=False)
    assert "Another grader" in done.stderr


def test_our_fault_is_not_a_students_zero(tmp_path, monkeypatch):
    @contextmanager
    def in_this_process(jobs, tasks, prepare):
        with ThreadPoolExecutor(1, initializer=prepare) as pool, worker._for_this_worker:
            yield pool

    def buggy(notebook, *rest, real=standard.find_work):
        return 1 / 0 if "trigger" in notebook.code else real(notebook, *rest)

    monkeypatch.setattr(grading, "worker_pool", in_this_process)
    monkeypatch.setattr(standard, "find_work", buggy)
    write_all(tmp_path / "in", {"ann.ipynb": Notebook(), "bo.ipynb": Notebook().add("trigger")})
    summary = grading.grade(
        ours(), LESSON.name, [tmp_path / "in"], tmp_path / "out", grading.GradeOptions(jobs=1)
    )
    assert list(summary.faults) == ["bo"]
    assert [row["student"] for row in read_csv(tmp_path / "out/marks.csv")] == ["ann"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grade", "99", "."], "no lesson '99'"),
        (["grade", "1", "absent"], "no file or folder absent"),
        (["grade", "1", "."], "no hand-ins"),
        (["feedback", "1"], "not a class folder"),
        (["export", "1"], "Give the gradebook file"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, words):
    (line,) = autograder(*arguments, cwd=tmp_path, ok=False).stderr.splitlines()
    assert words in line
    assert not list(tmp_path.iterdir())


def test_commands_leave_nothing_in_the_temporary_folder(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    environment = {**ENVIRONMENT, "TMPDIR": str(temporary)}
    for words in (["demo", "1", "--students", "3"], ["feedback", "1"]):
        command = [sys.executable, "-m", "autograder", *words, "--out", tmp_path / "out"]
        subprocess.run(command, env=environment, check=True, capture_output=True)
    assert list(temporary.iterdir()) == []
