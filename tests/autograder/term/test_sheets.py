"""Marking shared through sheets, and marks imported from CSV."""

import csv

import pytest

from autograder.course import ours
from autograder.opening import open_term
from autograder.term.gradebook import HandMark
from autograder.term.marks import derive
from tests.classroom import FOUR, NAME, book
from tests.support import read_csv


@pytest.fixture
def graded(room):
    room.grade(
        {
            "ann.ipynb": book(written='=1+1, so\n"yes"'),
            "007.ipynb": FOUR,
            "cy.ipynb": book(written=None),
        }
    )
    return room


def fill(path, **fields):
    rows = [row | fields for row in read_csv(path)]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0].keys(), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)


def test_sheets_go_out_and_come_back(graded):
    graded.run("sheets", 1, "--markers", "Kim, Lee")
    kim, lee = sorted(graded.out.glob(f"sheets/{NAME}/*.csv"))
    (row,) = read_csv(lee)
    assert row["answer"].startswith("'=1+1") and "Rubric" in row["rubric"] and not row["mark"]
    fill(kim, mark="2,5", student="7")
    fill(lee, mark="1", comment="=HYPERLINK(1)")
    graded.run("import", 1, kim, lee)
    assert graded.totals() == {"007": 6.5, "ann": 5, "cy": 4}
    assert "=HYPERLINK(1)" in graded.page("ann")
    assert "Took in 0" in graded.run("import", 1, kim, lee)
    filled = kim.read_bytes()
    graded.run("sheets", 1, "--markers", "Kim")
    assert filled in [path.read_bytes() for path in kim.parent.iterdir()]


def test_a_sheet_is_for_the_answer_and_the_points_that_it_showed(graded):
    graded.run("sheets", 1, "--markers", "Kim")
    fill(sheet := graded.out / f"sheets/{NAME}/Kim.csv", mark="3")
    graded.configure("[lessons.1]\npoints = {written = 1}")
    graded.grade({"ann.ipynb": book(written="New.")})
    graded.run("import", 1, sheet)
    assert graded.totals()["007"] == 5 and graded.flagged() == {"ann"}
    graded.run("sheets", 1, "--markers", "Kim")
    fill(sheet, mark="0.5")
    graded.run("import", 1, sheet)
    assert graded.totals()["ann"] == 4.5 and not graded.flagged()


def test_conflicts_and_doubts_are_listed(graded):
    graded.formgrader("ann", 2)
    rows = "ann,1\n007,1\n007,2\nzed,1\ncy,4\ncy,2-Mar\ncy,-1\ncy,nan\ncy,1/2\n"
    told = graded.run("import", 1, marks := graded.file("m.csv", f"Student,Mark\n{rows}"))
    assert "ann, written has 2, not 1 (m.csv line 2)" in told and "Not taken in (6)" in told
    assert "line 3 and m.csv line 4" in told
    assert graded.totals() == {"007": 4, "ann": 6, "cy": 4}
    assert "ann: 6 to 5" in graded.run("import", 1, marks, "--overwrite")
    graded.run("import", 1, graded.file("q.csv", "student,question,mark\ncy,Recall,1.5\n"))
    assert graded.totals()["cy"] == 5.5
    assert "`mark`" in graded.run("import", 1, graded.file("x.csv", "student,a\ncy,1"), ok=False)


def test_a_flag_names_every_question_that_shares_its_doubt(graded):
    with open_term(ours(), graded.out) as term, term.gradebook.exclusively():
        marks = derive(term, term.find(NAME))["ann"].marks
        for name in ("accuracy", "written"):
            doubted = HandMark(1, marks[name].most, answer_id=marks[name].answer.id, doubt="Odd")
            term.gradebook.give(NAME, ["ann"], name, doubted)
    assert "Odd: accuracy, written." in graded.run("export")
