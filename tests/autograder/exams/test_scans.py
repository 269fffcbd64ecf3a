"""From a scanner's files to each student's boxes. benchmarks/scans.py does it with 500 pages."""

import io
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps
from scipy import ndimage

from autograder.course import ours
from autograder.kinds.exam.assessment import Exam
from autograder.kinds.exam.prints import Rect
from autograder.kinds.exam.scans import ink, sources
from autograder.kinds.exam.scans.synthetic import DOTS_PER_MM, as_pdf, copied, photographed, write
from autograder.kinds.exam.scans.taking import LEAST_IN_A_BOX
from tests.hall import Hall
from tests.support import ENVIRONMENT

PROBLEMS = ["precision_from_a_list", "fill_the_matrix", "neighbors_on_a_map"]  # on two pages


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    hall = Hall(tmp_path_factory.mktemp("printed")).plan(PROBLEMS, "pool = 1")
    hall.make()
    return hall


@pytest.fixture
def hall(printed, tmp_path):
    return printed.copy(tmp_path)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def placed(result):
    return {one["index"]: (one["student"], one["page"]) for one in result["pages"]}


def reasons(result):
    return {one["index"]: one["why"] for one in result["unplaced"]}


def covered(page, *corners, fill=255):
    ImageDraw.Draw(page := page.copy()).polygon([(x * DOTS_PER_MM, y * DOTS_PER_MM) for x, y in corners], fill)  # fmt: skip
    return page


def torn(page):
    return covered(page, (210, 297), (160, 297), (210, 247), fill=0)


def test_degraded_pages_are_placed_and_all_else_is_listed(hall, rng):
    (a1, a2), (b1, b2), (c1, _) = map(hall.sheets, hall.papers)
    stapled = covered(b1, (17, 18), (18, 19), (33, 9), (32, 8), fill=40)
    shows_through = ImageChops.lighter(ImageOps.mirror(a1), Image.new("L", a1.size, 228))
    pages = [photographed(a2, rng), copied(stapled, rng).rotate(180), copied(a1, rng)]
    pages += [copied(shows_through, rng), photographed(a1, rng), copied(torn(b2), rng)]
    pages += [copied(c1, rng).point(lambda level: 255 * (level > 140))]
    result = hall.scan(pages)
    assert placed(result) == {1: ("s1", 2), 2: ("s2", 1), 3: ("s1", 1), 7: ("s3", 1)}
    assert result["pages"][0] == {"file": "scans.pdf", "index": 1, "student": "s1", "page": 2}
    assert result["missing"] == [{"student": "s2", "page": 2}, {"student": "s3", "page": 2}]
    assert list(why := reasons(result)) == [5, 6] and "7/7" in hall.told
    assert "same sheet as scans.pdf, page 3" in why[5] and "torn" in why[6] and "bottom right" in why[6]  # fmt: skip
    assert hall.flagged() == {"s2", "s3"} and hall.term() == dict.fromkeys(hall.papers, "")
    assert hall.run("import", "mid", "scans.pdf", "--json") and hall.json() == result

    # Each box is found where `exam --json` says, and a box that is missing is in no pile.
    scans = list(Exam(ours(), hall.out, "mid").folder.store.scans.values())
    box = hall.papers["s2"][0]["box"]
    assert scans[1].boxes["1"] == pytest.approx([box[side] for side in Rect._fields], abs=0.6)
    assert [len(hall.at_desk().pile("mid", number)["stacks"]) for number in "13"] == [3, 1]

    assert placed(hall.scan([copied(b2, rng)], name="again.pdf")) == {1: ("s2", 2)}
    assert hall.flagged() == {"s3"} and not hall.loose()


def test_two_who_wrote_on_copies_of_one_paper_are_never_merged(hall, rng):
    first, second = hall.sheets("s1"), hall.sheets("s1", hand=1)  # with the very same answers
    result = hall.scan([copied(page, rng) for page in (first[0], second[0], second[1])])
    assert not result["pages"] and all("more than one student" in why for why in reasons(result).values())  # fmt: skip
    assert len(loose := hall.loose()) == 3 and hall.term()["s1"] == ""
    for look in loose:
        hall.settle(look, "Say whose", student="s1")
    assert all("one page twice" in look["why"] for look in hall.loose())
    for look in loose[:0:-1]:
        hall.settle(look, "Say whose", student="s2")
    assert not hall.loose() and hall.flagged() == {"s1"}  # who lacks a page
    keys = {one["owners"][0]["student"]: one["readings"][0]["text"] for one in hall.at_desk().pile("mid", "1")["stacks"]}  # fmt: skip
    assert keys == dict.fromkeys(["s1", "s2"], hall.key("s1")[0])


def test_a_page_that_two_writers_filled_alike_comes_back_once_both_are_named(hall, rng):
    first, second = hall.sheets("s1"), hall.sheets("s1", hand=1)
    result = hall.scan([copied(page, rng) for page in (first[0], second[0], first[1], first[1])])
    assert "twice" in reasons(result)[4]
    for look, student in zip(hall.loose(), ["s1", "s2", "s1"], strict=True):
        hall.settle(look, "Say whose", student=student)
    (look,) = hall.loose()
    hall.settle(look, "Say whose", student="s2")
    assert not hall.loose() and not hall.flagged()


@pytest.mark.parametrize("bow", [4, 9])
def test_two_scans_of_a_box_that_bow_opposite_ways_are_one_sheet(bow):
    def box(text, sag):
        drawn = Image.new("L", (600, 120), 255)
        ImageDraw.Draw(drawn).rectangle((14, 20, 586, 100), outline=0, width=3)
        write(drawn, Rect(20, 3, 40, 11), text, np.random.default_rng(1))
        rows, columns = np.mgrid[:120, :600].astype(float)
        bowed = ndimage.map_coordinates(drawn, [rows + sag * (columns / 600) ** 2, columns], order=1, mode="nearest")  # fmt: skip
        return Image.fromarray(bowed)

    assert ink.is_written_alike(box("A, D", bow), box("A, D", -bow), LEAST_IN_A_BOX)
    assert not ink.is_written_alike(box("A, D", bow), box("A, B", -bow), LEAST_IN_A_BOX)


def test_another_exam_and_another_edition_are_listed_and_an_edition_can_come_back(hall):
    old = hall.sheets("s1")
    hall.run("exam", "quiz", 1, "--problems", 1)
    hall.plan(PROBLEMS[:1], "pool = 1").make()
    result = hall.scan([*old, *hall.sheets("s2", ["1"], exam="quiz")])
    why = reasons(result)
    assert not result["pages"] and "edition 1" in why[1] and "the exam quiz" in why[3]
    (hall.exam / "edition-1/exam.toml").replace(hall.exam / "exam.toml")
    hall.make()
    assert not hall.loose() and len(hall.at_desk().pile("mid", "3")["stacks"]) == 1


def test_a_reprint_in_another_layout_leaves_the_first_print_good(hall):
    small = hall.sheets("s1")
    hall.plan(PROBLEMS, "pool = 1\nlarge_print = true", points=3).make()
    result = hall.scan([*small, *(large := hall.sheets("s2"))])
    assert len(result["pages"]) == len(small) + len(large) > 4 and not result["missing"]


def test_a_first_scan_keeps_typed_answers_and_a_replaced_page_flags_them(hall):
    hall.take([["s1", *hall.key("s1")]], header=["student", 1, 2, 3])
    hall.scan(hall.sheets("s1"))
    assert hall.term()["s1"] == "6" and "data:image/webp" in hall.feedback("s1")
    other = hall.sheets("s1", hand=1)[1:]
    assert reasons(hall.scan(other, name="new.pdf")) and hall.term()["s1"] == ""
    hall.run("import", "mid", "new.pdf", "--overwrite")
    assert "Changed since it was marked by hand: 3." in hall.rows()["s1"]["notes"]
    assert hall.term()["s1"] == "" and not hall.loose()
    hall.take([["s1", 3, "", "Neat."]], header=["student", "question", "mark", "comment"])
    assert hall.term()["s1"] == ""  # A comment does not confirm what was read on the old page.
    # An assistant sees the new page, and reads the same in it.
    answer = hall.at_desk().pile("mid", "3")["stacks"][0]["answer"]
    hall.take([["s1", 3, hall.key("s1")[2], answer]], header=["student", "question", "typed", "answer_id"])  # fmt: skip
    assert hall.term()["s1"] == "6"


def test_a_numbered_paper_counts_for_nobody_until_it_is_named(hall):
    hall.make("--versions", 2)
    assert all("Name" in page for page in hall.text("papers/1.pdf"))
    result = hall.scan([*hall.sheets("1"), hall.sheets("2")[0]])
    assert placed(result) == {1: ("1", 1), 2: ("1", 2), 3: ("2", 1)} and not hall.rows()
    for look in (loose := hall.loose()):
        hall.settle(look, "Say whose", student="s3")
    assert all("has pages of the papers 1 and 2" in look["why"] for look in hall.loose())
    hall.settle(loose[1], "Set it aside")
    hall.take([["s3", *hall.key("1")]], header=["student", 1, 2, 3])
    assert hall.totals() == {"s3": 6} and not hall.loose()


def test_pages_without_codes_are_placed_by_hand(hall, rng):
    first, second = hall.sheets("s1")
    write(back := Image.new("L", first.size, 255), Rect(40, 60, 60, 14), "so 3 + 4", rng)
    faint = ImageChops.lighter(back, Image.new("L", back.size, 185))
    hall.scan([first, copied(faint, rng), second.crop((0, 200, 1470, 1850)), back, back.rotate(5)])
    working, cropped, *_ = loose = hall.loose()
    assert len(loose) == 4
    assert hall.at_desk().loose("mid", working["loose"])["remedies"][0]["asks"][0]["default"] == "s1"  # fmt: skip
    hall.settle(working, "working", student="s1")
    hall.settle(cropped, "a page of", student="s1", page=7)
    assert "that paper has 2" in hall.loose()[0]["why"]
    hall.settle(cropped, "a page of", student="s1", page=2)
    hall.settle(hall.loose()[0], "Set aside all 2")
    (stack,) = (desk := hall.at_desk()).pile("mid", "3")["stacks"]
    body = desk.body("mid", "3", stack["key"])
    assert "whole page" in body["answer"] and "scans.pdf, page 2" in body["background"][0]
    assert not hall.loose() and not hall.flagged()
    hall.settle(desk.student("mid", "s1"), "Place scans.pdf, page 3 anew")
    assert [look["loose"] for look in hall.loose()] == [cropped["loose"]]


def test_pictures_and_folders_as_people_have_them(hall):
    (a1, a2), (b1, b2), (c1, c2) = map(hall.sheets, hall.papers)
    (folder := hall.folder / "from phone" / "more").mkdir(parents=True)
    a1.convert("RGB").rotate(90, expand=True).save(folder / "IMG_1.JPG")
    Image.merge("LA", [Image.new("L", a2.size), ImageOps.invert(a2)]).save(folder / "clear.png", compress_level=1)  # fmt: skip
    b1.convert("1").save(folder.parent / "fax.tif", save_all=True, append_images=[b2.convert("1")])
    Image.fromarray(np.asarray(c1, np.uint16) * 250 + 900).save(folder / "deep.tiff")
    (both := Image.new("L", (2 * c2.width, c2.height))).paste(c2)
    both.paste(c1, (c2.width, 0))
    both.save(folder / "spread.jpg")
    for name in ("notes.txt", "._IMG_1.JPG"):
        (folder / name).write_text("Not a scan.")
    told = hall.run("import", "mid", "from phone", "--json")
    assert {(one["file"], one["index"]): (one["student"], one["page"]) for one in hall.json()["pages"]} == {
        ("fax.tif", 1): ("s2", 1), ("fax.tif", 2): ("s2", 2), ("more/IMG_1.JPG", 1): ("s1", 1),
        ("more/clear.png", 1): ("s1", 2), ("more/deep.tiff", 1): ("s3", 1),
    }  # fmt: skip
    assert "more than one page" in told and "passed over (1): more/notes.txt" in told


LOCKED = b"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj
3 0 obj<</Filter/Standard/V 1/R 2/P -4/O(OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOO)/U(UUUUUUUUUUUUUUUUUUUUUUUUUUUUUUUU)>>endobj
trailer<</Root 1 0 R/Encrypt 3 0 R/ID[(a)(a)]>>
%%EOF"""


def test_a_bad_file_is_refused_before_any_page_is_stored(hall, monkeypatch):
    good = as_pdf(pages := hall.sheets("s1"))
    pages[0].save(jpeg := io.BytesIO(), "jpeg")
    Image.new("1", (9000, 9000)).save(huge := io.BytesIO(), "png")
    (hall.folder / "good.pdf").write_bytes(good)
    (hall.folder / "empty").mkdir()
    monkeypatch.setattr(sources, "MOST_PAGES", 3)
    for name, content, told in [
        ("half.pdf", good[: len(good) * 9 // 10], "cut off"),
        ("half.jpg", jpeg.getvalue()[:-20_000], "cut off"),
        ("nothing.pdf", b"", "cut off"),
        ("locked.pdf", LOCKED, "password"),
        ("huge.png", huge.getvalue(), "80 megapixels"),
        ("IMG.HEIC", b"", "Export it as JPEG"),
        ("long.pdf", good, "at most 3 pages"),
        ("empty", None, "holds no PDF"),
        ("gone.pdf", None, "no file"),
    ]:
        if content is not None:
            (hall.folder / name).write_bytes(content)
        assert told in hall.run("import", "mid", "good.pdf", name, ok=False)
    assert "no exam" in hall.run("import", 1, "good.pdf", ok=False)
    assert not (hall.exam / "scans").exists()


def test_a_killed_import_carries_on(hall, rng):
    pages = [page for paper in hall.papers for page in hall.sheets(paper)]
    (hall.folder / "scans.pdf").write_bytes(as_pdf(pages + [Image.new("L", (420, 594), 255)] * 12))
    command = [sys.executable, "-m", "autograder", "import", "mid", "scans.pdf"]
    with subprocess.Popen(command, cwd=hall.folder, env=ENVIRONMENT) as importing:
        while not any(hall.exam.glob("scans/*.json")) and importing.poll() is None:
            time.sleep(0.002)
        importing.kill()
    done = {path: path.stat().st_mtime_ns for path in hall.exam.glob("scans/*.json")}
    while "Another grader" in (again := subprocess.run(command, cwd=hall.folder, env=ENVIRONMENT, capture_output=True, text=True)).stderr:  # fmt: skip
        pass  # Its workers have yet to notice.
    assert "placed 6 of 18 pages" in again.stdout and "Not placed" not in again.stdout
    assert done and all(path.stat().st_mtime_ns == written for path, written in done.items())


def test_the_reader_sorts_boxes_and_gives_no_mark(hall):
    pytest.importorskip("rapidocr", reason="The extra `handwriting` is not installed.")
    hall.scan([hall.sheets("s1", ["0.123", "", ""])[0], hall.sheets("s2")[0]])
    stacks = hall.at_desk().pile("mid", "1")["stacks"]
    assert [(one["names"], one["looksRight"]) for one in stacks] == [(["Bo Berg"], True), (["Ann Adams"], False)]  # fmt: skip
    assert hall.totals() == {"s1": 0, "s2": 0}
