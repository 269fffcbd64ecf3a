import re
import shutil
from itertools import count, permutations

import openpyxl
import pytest

from autograder.demo import hand_in, wrong_answers
from autograder.kinds.exam.folder import ExamFolder
from helpers.problems.rendering import as_html
from tests.classroom import LESSON
from tests.hall import PROBLEMS
from tests.support import read_csv

CANVAS = "Student,ID,Section,Mid (77)\n    Points Possible,,,16\n"


def test_from_papers_through_typed_answers_to_a_gradebook(hall):
    hall.configure("[exams.mid]\nslip_share = 0.25\n")
    roster = CANVAS + "".join(f"Student {chr(64 + at)},{100 + at},,\n" for at in range(1, 15))
    papers = hall.make(roster=roster)
    thirds = next(it for it in papers if "/" in hall.key(it)[0])
    with_comma = f"{papers[thirds][0]['answer']:.2f}".replace(".", ",")
    dated, blank, scrawl, absent, *slipping = (it for it in papers if it != thirds)
    rows = [[thirds, with_comma, *hall.key(thirds)[1:]], [blank, *"----"]]
    rows += [[dated, "2-Mar", *hall.key(dated)[1:]], [scrawl, *hall.key(scrawl)[:3], "??"]]
    rows += [[absent, "", "", "", ""]]
    expected = {}
    for turn, student in enumerate(slipping):  # Everyone takes the next slip of each problem.
        slips = [list(it["slips_typed"].items()) for it in papers[student]]
        expected[student], typed = zip(*(some[turn % len(some)] for some in slips))
        rows.append([student, *typed])
    told = hall.take(rows)
    assert {it: tuple(hall.outcomes(it)) for it in slipping} == expected
    assert hall.totals() == {thirds: 8, blank: 0, dated: 6, scrawl: 6} | dict.fromkeys(slipping, 2)
    assert hall.flagged() == {dated, scrawl}
    assert "'2-Mar' cannot be read. That looks like a date" in told
    assert f"no mark (1): {absent}" in told

    told = hall.take([[who, hall.key(who)[0]] for who in (thirds, dated)], header=["student", "Q1"])
    assert "conflict" not in told and hall.totals()[thirds] == hall.totals()[dated] == 8
    hall.take(f'student;question;mark;comment\n{scrawl};4;1,5;"Nearly <b>"\n')
    assert hall.flagged() == set()

    hall.run("export", "mid", hall.file("book.csv", roster))
    filled = {row["ID"]: row["Mid (77)"] for row in read_csv(hall.out / "exports" / "mid.csv")}
    assert [filled[it] for it in (thirds, blank, scrawl, absent, slipping[0])] == [
        "16",
        "0",
        "15",
        "",
        "4",
    ]
    hall.run("feedback", "mid")
    page = (hall.out / "pages" / "mid" / f"{scrawl}.html").read_text("utf-8")
    assert "7.5 of 8" in page and "Nearly &lt;b&gt;" in page and "set by hand" in page
    assert "'??'" in hall.run("show", "mid", scrawl)


def test_conflicts_are_listed_and_settled_only_on_request(hall):
    hall.make()
    right, header = ["s1", *hall.key("s1")], ["student", "question", "mark"]
    hall.take([right])
    assert "s1, problem 1 has" in hall.take([["s1", "0.01", "", "", ""]])
    assert hall.totals() == {"s1": 8}
    assert "8 → 6" in hall.take([["s1", "0.01", "", "", ""]], "--overwrite").replace("to", "→")
    hall.take([["s1", 1, 1]], header=header)
    assert "has 1, not 2" in hall.take([["s1", 1, 2]], header=header)
    assert "not a mark from 0 to 2" in hall.take([["s1", 2, 3], ["s1", 3, "1-Feb"]], header=header)
    hall.take([["s1", "0.01", *right[2:]]], "--overwrite")
    assert hall.totals() == {"s1": 7}  # The same answer again leaves the mark by hand.
    told = hall.take([["s2", *hall.key("s2")], ["Bo Berg", "0.01", *hall.key("s2")[1:]]])
    assert "neither was taken (1): s2, problem 1" in told and "s2" in hall.flagged()


def test_markers_may_each_fill_some_columns(hall):
    hall.make()
    key = hall.key("s1")
    hall.take([["s1", *key[:2], "", ""]])
    hall.take([["s1", "", "", *key[2:]]])
    assert hall.totals() == {"s1": 8}


def test_rows_that_belong_to_no_one_or_to_another_are_listed(hall):
    hall.make()
    header = ["student", "name", 1, 2, 3, 4, "room"]
    rows = [["s9", "", *hall.key("s1"), "A"], ["s3", "Ann Adams", *hall.key("s3"), ""]]
    told = hall.take([*rows, ["s1", "", *hall.key("s2"), ""]], header=header)
    assert "'s9' is not the id" in told and "s3 is Cy Cole, not Ann Adams" in told
    assert "The answers fit paper s2" in told and "not read (1): room" in told
    assert set(hall.totals()) == {"s1"}


def test_numbered_versions_with_or_without_the_students_who_sat_them(hall):
    hall.plan(more="pool = 1\nchoices = true").make("--versions", 2, roster=None)
    assert all(it["form"] == "choice" for it in hall.papers["1"])
    hall.take([["1", *hall.key("1")]])
    header = ["student", "paper", 1, 2, 3, 4]
    told = hall.take([["kim", 2, *hall.key("2")], ["lee", 3, *hall.key("2")]], header=header)
    assert "no paper '3'" in told
    hall.take([["kim", 1, 0.5]], header=["student", "question", "mark"])
    assert hall.totals() == {"1": 8, "kim": 6.5}


def test_the_blank_sheet_is_read_back_and_never_written_over(hall):
    hall.make()
    sheet = hall.exam / "answers.csv"
    typed = sheet.read_text("utf-8-sig").replace("Bo Berg,", f"Bo Berg,{hall.key('s2')[0]}")
    sheet.write_text(typed, "utf-8")
    hall.make(roster="id,name\ns4,Di Dahl\n")
    assert sheet.read_text("utf-8") == typed
    hall.run("import", "MID", sheet)
    assert hall.totals() == {"s2": 2}


def test_the_workbook_keeps_what_is_typed_and_is_never_written_over(hall):
    hall.make(roster="id,name\n007,Ann Adams\n")
    hall.make(roster="id,name\ns2,Bo Berg\n")
    book = openpyxl.load_workbook(path := hall.exam / "answers.xlsx")
    assert [cell.value for cell in book.active["A"]] == ["student", "007", "s2"]
    for cell, typed in zip(book.active[2][2:], hall.make(roster=None) and hall.key("007")):
        assert cell.number_format == "@"
        cell.value = typed
    book.save(path)
    hall.make(roster="id,name\ns4,Di Dahl\n")
    hall.run("import", "mid", path)
    assert hall.totals() == {"007": 8} and "s4" in (hall.exam / "answers.csv").read_text("utf-8")


def test_an_empty_or_unreadable_cell_holds_the_total_back(hall):
    hall.make()
    rows = [[who, first, *hall.key(who)[1:]] for who, first in zip(hall.papers, ["", "2-Mar", "-"])]
    hall.take(rows)
    assert hall.term() == {"s1": "", "s2": "", "s3": "6"} and "no answer" not in hall.feedback("s1")
    book = hall.file("book.csv", "ID,Name,Mid\ns1,Ann Adams,\ns2,Bo Berg,\ns3,Cy Cole,\n")
    assert "Filled 1 of 3" in hall.run("export", "mid", book)


def test_a_papers_number_is_no_student_where_there_is_a_roster(hall):
    hall.make("--versions", 2)
    rows = [["1", "1", *hall.key("1")], ["s2", "2", *hall.key("2")]]
    assert "1 is the paper's number" in hall.take(rows, header=["student", "paper", 1, 2, 3, 4])
    assert hall.totals() == {"s2": 8}


def test_answers_to_another_edition_are_never_marked_in_silence(hall):
    first = {student: [one["typed"] for one in own] for student, own in hall.make().items()}
    hall.plan(PROBLEMS[::-1]).make()
    rows = [[student, *key] for student, key in first.items()]
    assert "fit edition 1 of mid" in hall.take(rows, ok=False)
    assert "no answers yet" in hall.run("report", "mid", ok=False)
    rows[0][2:], rows[1:] = "---", [[who, *hall.key(who)] for who in ("s2", "s3")]
    assert "fit edition 1 better" in hall.take(rows)
    assert hall.term() == {"s1": "", "s2": "8", "s3": "8"}


def test_who_sat_which_paper_is_restored_from_its_backup(hall):
    hall.make()
    hall.take([["s1", *hall.key("s1")]])
    (hall.exam / "responses.json").unlink()
    assert "is restored" in hall.run("export") and hall.totals() == {"s1": 8}
    for folder in (hall.exam, hall.out / "backups/exams/mid"):
        (folder / "responses.json").unlink()
    assert "import its answers again (1): mid" in hall.run("export")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("student,1,2,3,4\ns1,0,67,b,A,\ns2,1,b,A,\n", "Put quotes"),
        ("student,1,2,2\ns1,1,2,3\n", "two columns for 2"),
        ("student,1,5\ns1,1,2\n", "problems 1 to 4"),
        ("student,mark\ns1,7\n", "a column for each problem"),
        ("a,b\n1,2\n", "no header"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(hall, text, told):
    hall.make()
    assert told in hall.take(text, ok=False)


def test_the_report_tells_survivors_from_new_and_mended_misconceptions(hall):
    for seed in count():  # until the class is asked for the precision
        shutil.rmtree(hall.exam)
        (hall.out / "settings.toml").write_text(f"seed = {seed}")
        papers = hall.plan(["precision_from_a_list"]).make()
        if papers["s1"][0]["case"] == "precision":
            break
    stuck, cured, fresh = papers
    code = hand_in(LESSON, {"precision": wrong_answers(LESSON, "precision")["computes-recall"]})
    rows = [[it, papers[it][0]["slips_typed"]["computes-recall"]] for it in (stuck, fresh)]
    hall.take([*rows, [cured, *hall.key(cured)]], header=["student", 1])
    hall.run("report", "mid")
    path = hall.out / "reports" / "mid.html"
    assert "homework too" not in path.read_text("utf-8")
    hall.grade({f"{it}.ipynb": code.encode() for it in (stuck, cured)})
    page = path.read_text("utf-8")
    assert "2 students (67%) · Problem 1 · computes-recall" in page
    assert f"In their homework too: {stuck}<" in page and f"right in the exam: {cured}<" in page
    # The slip is quoted beside the paper that its value comes from.
    quoted, value = re.search(r"Paper (s\d):.*?<code>(.*?)</code>", page, re.DOTALL).groups()
    assert value == papers[quoted][0]["slips_typed"]["computes-recall"]
    assert as_html(ExamFolder(hall.out, "mid").drawn(quoted)["precision_from_a_list"].blocks) in page  # fmt: skip


def test_the_demo_makes_an_exam_whose_answers_can_be_marked(hall):
    hall.run("demo", "--students", 3, "--jobs", 1)
    scans, _, *typed = (line.split("autograder ")[1].split() for line in hall.stdout.getvalue().splitlines()[-4:])  # fmt: skip
    assert re.search(r"placed (\d+) of \1 pages.*15 answers to mark", hall.run(*scans), re.DOTALL)
    for command in typed:
        hall.run(*command)
    assert "3 graded" in (hall.folder / "grading-demo/reports/quiz-01.html").read_text("utf-8")


def test_the_columns_of_a_long_sheet_may_come_in_any_order(hall):
    hall.make()
    orders = list(permutations(["student", "question", "typed"]))
    for at, header in enumerate(orders):
        student, number = f"s{at // 3 + 1}", at % 3 + 1
        row = {"student": student, "question": number, "typed": hall.key(student)[number - 1]}
        hall.take([[row[column] for column in header]], header=header)
    assert hall.outcomes("s1")[:3] == hall.outcomes("s2")[:3] == ["right"] * 3


def test_no_answer_is_kept_like_any_other_until_it_is_overwritten(hall):
    hall.make()
    right = ["s1", *hall.key("s1")]
    hall.take([["s1", "-", *right[2:]]])
    assert "conflict" not in hall.take([["s1", "blank", *right[2:]]])
    assert "s1, problem 1 has 'blank'" in hall.take([right]) and hall.totals() == {"s1": 6}
    hall.take([right], "--overwrite")
    assert hall.totals() == {"s1": 8}
