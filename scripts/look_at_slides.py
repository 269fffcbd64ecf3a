"""Draw a lecture's pictures, and check its slides in Chromium at 1280 x 720.

python run.py python scripts/look_at_slides.py 3 --list   what the outline can name
python run.py python scripts/look_at_slides.py 3 FOLDER   the faults, and contact sheets
"""

import argparse
import io
import shutil
import sys
from pathlib import Path

from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import Page as Tab
from playwright.sync_api import sync_playwright

from autograder import files
from autograder.build import outputs
from autograder.course import Course, Lesson, find_course
from autograder.errors import UserError
from autograder.teach import drawings
from autograder.teach.lecture import Lecture, require_sound, title_slide
from autograder.teach.outline import Outline, outline_of, path_of
from autograder.teach.page import SlidesPage

WIDTH, HEIGHT = 1280, 720
COLUMNS, ROWS, SHRINK = 2, 3, 0.6
SHOW = """at => {
    Reveal.slide(at, 0, 99);
    return Promise.all([...Reveal.getCurrentSlide().querySelectorAll("img")].map(i => i.decode()));
}"""
FAULTS = """(_, at) => {
    Reveal.slide(at, 0, 99);
    const [LEAST_TEXT, LEAST_LABEL, MARGIN] = [24, 17, 24];
    const sheet = Reveal.getCurrentSlide().querySelector(".sheet"), faults = new Set();
    const body = sheet.querySelector(".body"), room = body.getBoundingClientRect();
    for (const part of body.querySelectorAll("*")) {
        const box = part.getBoundingClientRect();
        const over = Math.max(
            room.left - box.left, box.right - room.right, room.top - box.top,
            box.bottom - room.bottom, part.matches("pre") ? part.scrollWidth - part.clientWidth : 0
        );
        if (box.width && over > MARGIN / 2) faults.add("it overflows");
        const hasText = [...part.childNodes].some(node => node.nodeType == 3 && node.data.trim());
        const size = parseFloat(getComputedStyle(part).fontSize);
        if (box.width && hasText && !part.closest("math, sub, sup") && size < LEAST_TEXT)
            faults.add(`it has text of ${size} px`);
    }
    for (const image of body.querySelectorAll("img")) {
        const label = image.dataset.text * Math.min(
            image.clientWidth / image.getAttribute("width"),
            image.clientHeight / image.getAttribute("height"),
        );
        if (!(label >= LEAST_LABEL))
            faults.add(`a figure's labels are ${label.toFixed(1)} px, under ${LEAST_LABEL}`);
        if (!image.alt.trim()) faults.add("a figure has no alt text");
    }
    if ([...body.querySelectorAll("code")].some(code => /\\\\[a-z]{3}/.test(code.textContent)))
        faults.add("a formula could not be set");
    const title = sheet.firstElementChild.textContent;
    return [...faults].map(fault => `Slide ${at + 1}, ${title}: ${fault}`);
}"""


def faults_in(tab: Tab, path: Path) -> list[str]:
    """Opens the deck, and measures each slide with all of its steps shown."""
    address, loaded, errors = path.resolve().as_uri(), [], []
    tab.on("request", lambda sent: loaded.append(sent.url))
    tab.on("pageerror", lambda error: errors.append(str(error)))
    tab.set_viewport_size({"width": WIDTH, "height": HEIGHT})
    tab.goto(address)
    tab.wait_for_function("Reveal.isReady()")
    tab.add_style_tag(content="* { transition: none !important }")
    measured = tab.evaluate(f"Reveal.getSlides().flatMap({FAULTS})")
    outside = [f"It loads {url}" for url in loaded if not url.startswith((address, "data:"))]
    return [*measured, *outside, *errors]


def list_names(lesson: Lesson) -> None:
    lecture = Lecture(lesson)
    for (kind, name), cells in lecture.excerpts.items():
        for number, cell in enumerate(cells, 1):
            soup = BeautifulSoup(cell["source"], "html.parser")
            image = soup.img
            size = f"{image['width']} x {image['height']}" if image else ""
            about = f"{size}, {image['alt']}" if image else soup.get_text(" ")
            print(f"@{kind} {name}{f' {number}' * (number > 1)}: {' '.join(about.split())[:150]}")
    for name, quiz in lecture.quizzes.items():
        print(f"@quiz {name}: {quiz['question']}")
    for name, variants in lesson.catalog.variants(lesson.name).items():
        print(f"@problem {name}: {variants[0].title} ({variants[0].minutes} min)")
    for cell in lesson.cells:
        if "\nexplore(" in cell["source"]:
            print(f"```draw {cell['id']}: {cell['source'].splitlines()[-1]}")


def look(course: Course, lesson: Lesson, outline: Outline, folder: Path) -> list[str]:
    require_sound(lesson, outline)
    outputs.write(drawings.stored_files(lesson, outline), force=False)
    cells = title_slide(course.title, lesson, outline) + Lecture(lesson).cells(outline)
    files.write(
        page := folder / f"{lesson.name}.html", SlidesPage(cells, folder).html(lesson.title)
    )
    shots = []
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        faults = faults_in(tab := browser.new_page(), page)
        for at in range(tab.evaluate("Reveal.getTotalSlides()")):
            tab.evaluate(SHOW, at)
            shots.append(Image.open(io.BytesIO(tab.screenshot(type="jpeg", quality=90))))
    minutes = sum(slide.minutes for slide in [outline.opening, *outline.slides])
    spare = sum(slide.minutes for slide in outline.slides if slide.is_optional)
    print(f"{len(shots)} slides for {minutes:g} minutes, of which {spare:g} are optional.")
    for number, start in enumerate(range(0, len(shots), COLUMNS * ROWS), 1):
        path = folder / f"{lesson.number}-{number}.png"
        contact_sheet(shots[start : start + COLUMNS * ROWS]).save(path, compress_level=1)
        print(path)
    return faults


def contact_sheet(shots: list) -> Image.Image:
    wide, high, gap = round(WIDTH * SHRINK), round(HEIGHT * SHRINK), 8
    sheet = Image.new("RGB", (COLUMNS * (wide + gap), ROWS * (high + gap)), "gray")
    for at, shot in enumerate(shots):
        row, column = divmod(at, COLUMNS)
        sheet.paste(shot.resize((wide, high)), (column * (wide + gap), row * (high + gap)))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("lesson")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist/slides"))
    parser.add_argument("--list", action="store_true")
    asked = parser.parse_args()
    lesson = (course := find_course()).find(asked.lesson)
    if asked.list:
        list_names(lesson)
    elif not (outline := outline_of(lesson)):
        raise UserError(f"There is no {path_of(lesson)}.")
    elif faults := look(course, lesson, outline, asked.folder):
        raise UserError("\n".join(faults))


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
