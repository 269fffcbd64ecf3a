"""The exam as a quiz that an LMS deals and marks: a QTI 1.2 package for Canvas, and Moodle XML."""

import base64
import hashlib
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from autograder import files
from autograder.kinds.exam.dealing import Dealer
from autograder.kinds.exam.folder import Edition
from autograder.kinds.exam.open_questions import OpenQuestion
from autograder.kinds.exam.plan import Plan
from autograder.kinds.exam.rendering import render
from autograder.markup import as_html as markdown_html
from autograder.spec.wording import decimal
from autograder.term.scheme import Scheme
from helpers.problems.rendering import as_html, inline_html
from helpers.problems.variant import Block, Variant

# Moodle refuses a file that gives an answer any share but those of its own menu.
MOODLE_PERCENTS = (0, 5, 10, 12.5, 20, 25, 30, 33.33333, 40, 50, 60, 66.66667, 70, 75, 80, 90, 100)
CANVAS_FILES, MOODLE_FILES = "%24IMS-CC-FILEBASE%24/images", "@@PLUGINFILE@@"


@dataclass
class Option:
    """A choice, or a number with its tolerance."""

    text: str
    right: bool = False
    slip: str = ""  # its message


@dataclass
class QuizQuestion:
    variant: Variant
    options: list[Option]
    pictures: dict[str, bytes]  # by file name

    @property
    def is_numerical(self) -> bool:
        return self.variant.form == "number"

    def question(self, folder: str) -> str:
        """An LMS takes no fraction for a number, so the paper's instruction would mislead."""
        places = self.variant.places
        how = f"Give a decimal, rounded to {places} place{'s' * (places > 1)}."
        ending = f"<p>{how if places else self.variant.instruction}</p>" * self.is_numerical
        return _html(self.variant.blocks, folder) + ending

    def steps(self, folder: str) -> str:
        return _html(self.variant.steps, folder)

    @property
    def slips(self) -> str:
        """Canvas marks every number that a question lists as right, so slips go in its comment."""
        lines = (
            f"<p>If you got {decimal(slip.value, self.variant.places or 2)}: "
            f"{inline_html(slip.message)}</p>"
            for slip in self.variant.slips
        )
        return "".join(lines)

    @property
    def bounds(self) -> tuple[str, str]:
        answer, tolerance = self.variant.answer, self.variant.tolerance
        return f"{answer - tolerance:.8f}", f"{answer + tolerance:.8f}"


@dataclass
class Essay:
    variant: OpenQuestion
    for_marker: str  # HTML
    pictures: dict[str, bytes]

    def question(self, folder: str) -> str:
        figures = [self.variant.figure] if self.variant.figure else []
        return str(markdown_html(self.variant.text)) + _html(figures, folder)


@dataclass
class QuizPool:
    title: str
    points: float
    items: Sequence[QuizQuestion | Essay]

    @property
    def is_essay(self) -> bool:
        return isinstance(self.items[0], Essay)


def pools(
    dealer: Dealer, edition: Edition, size: int, scheme: Scheme, picture: Callable[[Block], bytes]
) -> list[QuizPool]:
    """An LMS compares lists letter by letter, so all but single numbers become multiple choice."""

    def pictures(blocks: Sequence[Block | None]) -> dict[str, bytes]:
        return {_file(one): picture(one) for one in blocks if one and one["type"] == "figure"}

    def item(variant: Variant) -> QuizQuestion:
        if edition.choices or variant.form != "number":
            variant = dealer.with_choices(variant)
        return QuizQuestion(variant, _options(variant), pictures([*variant.blocks, *variant.steps]))

    def items(name: str, number: str) -> Sequence[QuizQuestion | Essay]:
        if asked := edition.open_questions.get(name):
            rubric = scheme.rubrics[number].as_markdown(scheme.points[number])
            for_marker = str(markdown_html(f"{rubric}\n\n{asked.answer}"))
            return [Essay(asked, for_marker, pictures([asked.figure]))]
        return list(map(item, dealer.pool(name, size)))

    return [
        QuizPool(f"Problem {number:0>2}", points, some)
        for name, (number, points) in zip(edition.problems, scheme.points.items())
        if (some := items(name, number))
    ]


def canvas_package(name: str, plan: Plan, some: Sequence[QuizPool]) -> bytes:
    # Canvas takes a known identifier for an update of the quiz that has it.
    asked = [name, *(item.variant.fingerprint for pool in some for item in pool.items)]
    quiz = "quiz" + hashlib.sha256(" ".join(asked).encode()).hexdigest()[:16]
    pictures = {
        f"images/{file}": png
        for pool in some
        for item in pool.items
        for file, png in item.pictures.items()
    }
    fields = {"quiz": quiz, "plan": plan, "pools": some, "folder": CANVAS_FILES}
    entries: dict[str, str | bytes] = {
        "imsmanifest.xml": render("canvas_manifest.xml", quiz=quiz, pictures=pictures),
        f"{quiz}/{quiz}.xml": render("canvas_questions.xml", **fields),
        f"{quiz}/assessment_meta.xml": render("canvas_settings.xml", **fields),
        **pictures,
    }
    return files.zipped((zipfile.ZipInfo(path), content) for path, content in entries.items())


def moodle_xml(name: str, edition: int, some: Sequence[QuizPool], slip_share: float) -> str:
    return render(
        "moodle.xml",
        name=name,
        edition=edition,
        pools=some,
        folder=MOODLE_FILES,
        slip_percent=min(MOODLE_PERCENTS, key=lambda percent: abs(percent - 100 * slip_share)),
        encoded=lambda png: base64.b64encode(png).decode(),
    )


def _options(variant: Variant) -> list[Option]:
    if variant.form == "number":
        wrong = (Option(str(slip.value), slip=inline_html(slip.message)) for slip in variant.slips)
        return [Option(str(variant.answer), right=True), *wrong]
    messages = {slip.value: inline_html(slip.message) for slip in variant.slips}
    texts = variant.lettered or {label: label for label in variant.labels}
    return [
        Option(inline_html(text), value == variant.answer, messages.get(value, ""))
        for value, text in texts.items()
    ]


def _file(figure: Block) -> str:
    return hashlib.sha256(figure["svg"].encode()).hexdigest()[:16] + ".png"


def _html(blocks: Sequence[Block], folder: str) -> str:
    return "\n".join(
        f'<img src="{folder}/{_file(block)}" alt="{escape(block["alt"])}" width="{block["width"]}">'
        if block["type"] == "figure"
        else as_html([block])
        for block in blocks
    )
