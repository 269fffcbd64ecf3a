"""What the book withholds, and what it will and will not overwrite."""

import gzip
import json
import re
import zipfile

import pytest

from autograder import files
from autograder.authoring.building import build_course
from autograder.commands.exam import ExamOptions, make_exam
from autograder.commands.init import start_course
from autograder.course import Course, ours
from autograder.errors import UserError
from autograder.kinds.exam.plan import Request
from autograder.site import book, runtime, sources
from helpers.cells import read_notebook

# Words that the search index would keep as they are, each planted in one kind of answer.
PLANTED = {"answer-": "zqcod", "why-": "zqreason", "written": "zqmodel", "rubric": "zqrubr"}
IN_MANUAL = "zqmanu"


@pytest.fixture
def planted_course(tmp_path):
    lesson, root = ours().lesson("0"), tmp_path / "course"
    notebook = read_notebook(lesson.path)
    for cell in notebook["cells"]:
        if cell["id"].startswith("answer-"):
            line = f"{PLANTED['answer-']} = 1\n    ### END"
            cell["source"] = cell["source"].replace("### END", line)
        elif kind := next(filter(cell["id"].startswith, PLANTED), None):
            cell["source"] += f" {PLANTED[kind]}"
    (root / "solutions").mkdir(parents=True)
    (root / "solutions" / lesson.path.name).write_text(json.dumps(notebook))
    quoted = f"```\n### BEGIN SOLUTION\n{IN_MANUAL}\n### END SOLUTION\n```"
    (root / "README.md").write_text(f"# Front\n\n{quoted}\n")
    (root / "docs" / "images").mkdir(parents=True)
    (root / "docs" / "images" / "raw.svg").write_text("<svg/>")
    (root / "course.toml").write_text(
        f'title = "Planted"\nbuilt = "helpers"\nspecs = "ours"\n[[part]]\n[[part.lesson]]\nname = "{lesson.name}"'
    )
    return Course.read(root)


def files_with(word, folder):
    return {path.name for path in folder.rglob("*") if path.is_file() and word.encode() in unpacked(path)}  # fmt: skip


def unpacked(path):
    content = path.read_bytes()
    if path.name in ("student-bundle.zip", "judge.zip"):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


def test_no_solutions_leaves_no_answer_in_any_file_even_of_an_earlier_build(
    planted_course, tmp_path
):
    out, words = tmp_path / "site", [*PLANTED.values(), IN_MANUAL]
    (out / ".git").mkdir(parents=True)
    (out / "CNAME").write_text("course.example")
    book.build_site(planted_course, out)
    for word in PLANTED.values():
        assert files_with(word, out) == {"00_getting_started.html"}  # and so not in the search
    assert "searchindex.js" in files_with(IN_MANUAL, out)
    assert (out / "docs" / "images" / "raw.svg").exists()
    (out / "lessons" / "renamed.html").write_text(" ".join(words))

    book.build_site(planted_course, out, solutions=False)
    assert [files_with(word, out) for word in words] == [set()] * len(words)
    assert "00_getting_started.html" in files_with("YOUR CODE HERE", out)
    assert (out / "CNAME").exists() and (out / ".git").exists()
    assert not list(out.rglob("raw.svg"))


def test_without_a_network_the_site_is_one_to_read(planted_course, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    monkeypatch.setenv("npm_config_offline", "true")
    (warning,) = book.build_site(planted_course, tmp_path / "site")
    assert "for reading only" in warning and "npm" in warning
    page = (tmp_path / "site/lessons/00_getting_started.html").read_text("utf-8")
    assert "fraction_positive" in page and "main.js" not in page
    assert [path for path in (tmp_path / "cache").iterdir() if path.is_dir()] == []


def test_the_lock_file_pins_each_package_by_hash_and_names_no_host():
    packages = json.loads((runtime.APP / "package-lock.json").read_bytes())["packages"]
    assert all("integrity" in it and "resolved" not in it for name, it in packages.items() if name)


def test_no_solutions_has_no_line_of_any_real_answer():
    def lines(cells):
        return {line.strip() for cell in cells for line in cell["source"].splitlines()}

    def text(solutions):
        pages = sources.book_sources(ours(), solutions).values()
        return "\n".join(page for page in pages if isinstance(page, str))

    public = "\n".join(
        line for it in ours().lessons for line in lines(read_notebook(it.blank)["cells"])
    )
    cells = [cell for lesson in ours().lessons for cell in lesson.cells]
    answers = lines(cell for cell in cells if cell["id"].startswith(tuple(PLANTED)))
    secrets = {
        line
        for line in answers
        if len(line) > 30 and line not in public and not re.search(r"SOLUTION|\]\(", line)
    }
    full, bare = text(solutions=True), text(solutions=False)
    assert len(secrets) > 100
    assert [line for line in secrets if line not in full] == []
    assert [line for line in secrets if line in bare] == []


@pytest.mark.parametrize("out", [".", "index.html"])
def test_what_is_not_our_site_is_left_alone(tmp_path, out):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(UserError, match="new or empty folder"):
        book.build_site(ours(), tmp_path / out)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_private_course_shows_only_what_its_students_get(tmp_path):
    start_course(root := tmp_path / "private")
    with (root / "course.toml").open("a") as file:
        file.write('\n[[lesson]]\nname = "00_getting_started"\n')
    (root / "README.md").write_text("# Notes\n\nzqnotes")
    build_course(Course.read(root), [], check=False, force=False)
    files.write(root / "grading/settings.toml", "seed = 918273645546")
    request = Request(lessons=["01_evaluation_metrics"], problems=1)
    make_exam(ours(), "zqexam", root / "grading", ExamOptions(request))
    assert book.build_site(Course.read(root), out := tmp_path / "site") == []
    assert not [*out.rglob("*.pdf"), *out.rglob("*zqexam*")]
    for secret in (
        "918273645546",
        "zqexam",
        "zqnotes",
        'groupby("day")',
        "vary from day to day",
    ):
        assert files_with(secret, out) == set()
    page = (out / "lessons/hw1.html").read_text("utf-8")
    assert "This exercise needs pandas" in page and 'id="answer-busiest_day"' in page
    front = (out / "index.html").read_text("utf-8")
    assert "Your browser checks 3 exercises" in front and "check 3 more in Jupyter" in front
    listed = json.loads((out / "course/lessons.json").read_bytes())
    assert [len(lesson["checked"]) for lesson in listed] == [0, 3]
