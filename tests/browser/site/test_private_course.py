"""An instructor's pandas homework, which a page cannot check, is not said to be checked there."""

from warnings import catch_warnings

import pytest
from playwright.sync_api import expect

from autograder.authoring.building import build_course
from autograder.commands.init import start_course
from autograder.course import Course
from autograder.site.book import build_site
from tests.browser.site.serving import downloaded, exercise, part, served, write

SENTENCE = "Double-click cafe.csv to see its rows."


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    start_course(root := tmp_path_factory.mktemp("private"))
    path, question = root / "solutions/hw1.ipynb", "What did each drink bring in?"
    path.write_text(path.read_text("utf-8").replace(question, f"{SENTENCE} {question}"), "utf-8")
    build_course(Course.read(root), [], check=False, force=False)
    with catch_warnings(action="ignore"):  # Sphinx's, about its own extensions
        assert build_site(Course.read(root), root / "site") == []
    with served(root / "site") as address:
        yield address


def test_answers_are_written_on_the_page_and_checked_in_jupyter(page, url, tmp_path):
    page.goto(url)
    expect(page.get_by_text("check them in Jupyter")).to_be_visible()
    assert "browser checks" not in page.locator("article").inner_text()
    page.get_by_role("link", name="Start Homework 1").click()
    expect(page.get_by_text("This page cannot check them")).to_be_visible()
    expect(exercise(page, "takings")).to_contain_text("This exercise needs pandas")
    write(page, "takings", "my_answer = 1")
    page.keyboard.press("Shift+Enter")
    page.reload()
    expect(part(page, "takings", "state")).to_contain_text("Check it in Jupyter")
    assert page.get_by_role("button", name="Check").count() == 0 and not page.workers
    assert "my_answer = 1" in downloaded(page, "Download my notebook", tmp_path).read_text("utf-8")


def test_an_instructors_sentence_is_shown_as_written(page, url):
    page.goto(url + "lessons/hw1.html")
    expect(page.get_by_text(SENTENCE)).to_be_visible()
