import random
import shutil
import unicodedata
import zipfile
from collections import Counter

import numpy as np
import pytest
import typst

from autograder.course import ours
from autograder.kinds.exam import plan
from autograder.kinds.exam.choices import as_choices
from autograder.kinds.exam.folder import ExamFolder, Paper
from autograder.kinds.exam.open_questions import open_questions_of
from autograder.kinds.exam.plan import Plan, Request, all_problems, choose
from autograder.kinds.exam.printing import Cover, Printer
from autograder.rubrics import Rubric
from autograder.term.scheme import Scheme
from helpers.catalog import Catalog
from helpers.problems.marking import mark

EVERY = all_problems(ours().lessons)
EARLY = list(all_problems([ours().lesson(number) for number in "123"]).values())


@pytest.mark.parametrize("seed", range(5))
def test_the_choice_is_spread_over_lessons_and_kinds(seed):
    chosen = choose(EARLY, Request(problems=9), random.Random(seed))
    assert set(Counter(it.lesson for it in chosen).values()) == {3}
    assert len({it.kind for it in chosen}) >= 4
    timed = choose(EARLY, Request(minutes=20), random.Random(seed))
    assert 18 <= sum(it.minutes for it in timed) <= 20


def test_a_first_exam_and_its_json(hall):
    shutil.rmtree(hall.exam)
    papers = hall.make(1, "--problems", 3, "--versions", 2, roster=None)
    assert list(papers) == ["1", "2"] and papers["1"] != papers["2"]
    assert [it["problem"] for it in papers["1"]] == [it["problem"] for it in papers["2"]]
    assert [it["number"] for it in papers["1"]] == [1, 2, 3]
    assert hall.json()["papers"][0]["pdf"].endswith("1.pdf")
    assert hall.make(roster=None) == papers
    assert "made already" in hall.run("exam", "mid", 1, 2, ok=False)
    assert "choices = true" in hall.run("exam", "mid", 1, "--choices", ok=False)
    assert "no answers yet" in hall.run("report", "mid", ok=False)


def test_the_json_names_the_exercise_that_gives_the_answer(hall):
    lesson = ours().lesson("1")
    for first, *_ in hall.make().values():
        found = lesson.reference(first["exercise"])(*map(np.array, first["arguments"]))
        assert found == pytest.approx(first["answer"])


def test_papers_repeat_and_a_late_student_changes_no_other(hall, tmp_path):
    papers, pdf = hall.make(), (hall.exam / "papers/s2.pdf").read_bytes()
    other = type(hall)(tmp_path / "other").plan()
    later = other.make(roster="id,name\ns0,Di Dahl\ns2,Bo Berg\n")
    assert later["s2"] == papers["s2"] != later["s0"]
    assert (other.exam / "papers/s2.pdf").read_bytes() == pdf
    (other.out / "settings.toml").write_text("seed = 8")
    assert other.make(roster="id,name\ns1,Ann Adams\n")["s1"] != papers["s1"]


def test_no_paper_has_a_practice_variant(hall, tmp_path, monkeypatch):
    hall.make(roster="id\ns1\n")
    first = ExamFolder(hall.out, "mid").drawn("s1")
    monkeypatch.setattr(Catalog, "variants", lambda *_: {name: [it] for name, it in first.items()})
    other = type(hall)(tmp_path / "other").plan()
    other.make(roster="id\ns1\n")
    second = ExamFolder(other.out, "mid").drawn("s1")
    assert all(first[name].fingerprint != second[name].fingerprint for name in first)


def test_a_printed_key_outlives_its_spec_and_the_seed(hall, lose_a_spec):
    papers = hall.make()
    lose_a_spec("fill_the_matrix")
    (hall.out / "settings.toml").write_text("seed = 8")
    assert hall.make() == papers
    assert "Gone from the course" in hall.told
    hall.take([["s1", *hall.key("s1")]])
    assert hall.totals() == {"s1": 8}


def test_a_late_student_is_refused_a_problem_that_became_an_open_question(
    hall, lose_a_spec, monkeypatch
):
    papers = hall.make()
    lose_a_spec("fill_the_matrix")
    question = next(iter(open_questions_of(ours().lesson("1")).values()))
    monkeypatch.setattr(plan, "open_questions_of", lambda _: {"fill_the_matrix": question})
    (late := hall.out / "late.csv").write_text("id,name\ns0,Di Dahl\n")
    told = hall.run("exam", "mid", "--roster", late, ok=False)
    assert "'fill_the_matrix', which is no problem" in told and "Did you mean fill_the" not in told
    assert hall.make() == papers


def test_an_edit_makes_a_new_edition_which_can_be_undone(hall):
    papers = hall.make()
    hall.plan(["fill_the_matrix"]).make()
    assert "edition 2" in hall.told and "edition 2" in hall.text("papers/s1.pdf")[0]
    assert (hall.exam / "edition-1/keys/s1.pdf").exists()
    assert hall.plan().make() == papers
    hall.take([["s1", *hall.key("s1")]])
    hall.plan(["fill_the_matrix"])
    assert "has answers" in hall.run("exam", "mid", ok=False)
    hall.plan(points=3).make()
    assert hall.totals() == {"s1": 12} and "the points changed" in hall.told


def test_a_removed_student_gets_no_paper(hall):
    papers = hall.plan(["fill_the_matrix"]).make()
    hall.run("remove", "s2")
    assert list(hall.make(roster=None)) == list(hall.make()) == ["s1", "s3"]
    assert not any(hall.exam.glob("*s/s2.pdf")) and "Bo Berg" not in "".join(hall.text("print.pdf"))
    assert "Bo Berg" not in (hall.exam / "answers.csv").read_text("utf-8")
    hall.run("remove", "s2", "--undo")
    assert hall.make(roster=None) == papers


def test_names_print_as_typed_and_each_paper_starts_a_sheet(hall):
    names = ["#panic() $x$ <b> *a* @b \\n", "Ζωή Παππά", "Ольга Ё", "Nguyễn Thị Ánh"]
    hall.plan(more='pool = 1\nlarge_print = ["s1"]')
    hall.make(roster="student,name\n" + "".join(f"s{at},{name}\n" for at, name in enumerate(names)))
    for at, name in enumerate(names):
        for shelf in ("papers", "keys"):
            assert name in unicodedata.normalize("NFC", hall.text(f"{shelf}/s{at}.pdf")[0])
    assert len(hall.text("papers/s1.pdf")) > len(hall.text("papers/s2.pdf"))
    starts = [at for at, page in enumerate(hall.text("print.pdf")) if "page 1 of" in page]
    assert len(starts) == 4 and not any(at % 2 for at in starts)
    assert "want of a font" not in hall.told
    for name, typed in hall.papers["s0"][0]["slips_typed"].items():
        assert all(part in " ".join(hall.text("keys/s0.pdf")) for part in (name, typed))
        assert name not in " ".join(hall.text("papers/s0.pdf"))


def test_a_name_that_no_font_has_is_listed(hall, monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda **_: fonts)
    hall.make(roster="id,name\ns1,李明\ns2,Bo\ns3,प्रिया\n")
    assert "want of a font (2): 李明 (s1) needs a font with U+660E (CJK)" in hall.told
    assert "(s3) needs a font with U+092A (DEVANAGARI)" in hall.told


@pytest.mark.parametrize("lesson", sorted({it.lesson for it in EVERY.values()}))
def test_every_problem_prints_with_no_letter_missing(lesson, tmp_path):
    variants = [some[0] for some in ours().lesson(lesson).catalog.variants(lesson).values()]
    plan = Plan(title="All", problems=[{"name": it.problem, "points": 1} for it in variants])
    numbers = [str(at + 1) for at in range(len(variants))]
    scheme = Scheme(dict.fromkeys(numbers, 1), dict.fromkeys(numbers, Rubric()))
    printer, cover, paper = Printer(tmp_path), Cover("", plan, 1, scheme), Paper("1", "", variants)
    _, printed = printer.paper(paper, cover, False, ExamFolder(tmp_path, "all"))
    assert list(printed.regions) == numbers and printer.key(paper, cover).startswith(b"%PDF")
    for region in printed.regions.values():  # No box is under a code, or outside its problem.
        assert region.area.y < region.box.y < region.box.bottom < region.area.bottom < printed.code_place(2).y  # fmt: skip
    bare = Printer(tmp_path)
    bare._fonts = typst.Fonts(include_system_fonts=False)
    assert not bare.lacking("".join(filter(str.isprintable, set(repr(variants)))))


@pytest.mark.parametrize("name", EVERY)
def test_as_multiple_choice_one_option_is_right_and_slips_keep_their_names(name):
    lesson = EVERY[name].lesson
    stored = ours().lesson(lesson).catalog.variants(lesson)[name]
    for case in {variant.case for variant in stored}:
        same = [variant for variant in stored if variant.case == case]
        assert len({len(as_choices(variant, same).choices) for variant in same}) == 1
    for variant in stored:
        asked = as_choices(variant, stored)
        options = asked.lettered or dict(zip(asked.labels, asked.labels))
        marks = [mark(asked, option) for option in options]
        assert [it.outcome for it in marks].count("right") == 1
        assert {it.slip for it in marks} - {""} == {slip.name for slip in asked.slips}
        assert len(set(options.values())) == len(options) > 1
        if variant.form not in ("choice", "name"):
            written = asked.lettered[asked.answer].removeprefix("only ")
            assert mark(variant, written).outcome == "right"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["1", "2"], "is taken"),
        (["../up", "1"], "letters, digits"),
        (["final"], "which lessons"),
        (["final", "1", "--problems", "99"], "only"),
        (["final", "1", "--problems", "2", "--minutes", "9"], "not both"),
        (["final", "1", "--roster", "none.csv"], "no file"),
    ],
)
def test_a_bad_command_is_told_why(hall, arguments, told):
    assert told in hall.run("exam", *arguments, ok=False)


def test_a_bad_plan_is_told_why(hall):
    assert "Did you mean fill_the_matrix" in hall.plan(["fill_matrix"]).run("exam", "mid", ok=False)
    assert "2 times" in hall.plan(["fill_the_matrix"] * 2).run("exam", "mid", ok=False)
    assert "s9" in hall.plan(more='large_print = ["s9"]').run("exam", "mid", ok=False)


def test_the_bundle_holds_nothing_of_an_exam(hall):
    seed = "918273645546372819"
    (hall.out / "settings.toml").write_text(f"seed = {seed}")
    hall.make()
    hall.run("release", 1, 3)
    printed = {it.fingerprint for it in ExamFolder(hall.out, "mid").drawn("s1").values()}
    archives = [*hall.out.glob("handout/*.zip"), *hall.out.glob("handout/*.whl")]
    assert len(archives) == 2
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                assert not name.endswith((".pdf", ".xml", "exam.toml")) and "drawn" not in name
                assert not any(it in archive.read(name) for it in (seed.encode(), b"Ann Adams"))
            archive.extractall(hall.folder / path.suffix)
    (helpers,) = (hall.folder / ".zip").glob("*/helpers")
    for lesson in Catalog(helpers).lessons():
        shipped = [it for some in Catalog(helpers).variants(lesson).values() for it in some]
        assert shipped and not printed & {it.fingerprint for it in shipped}
