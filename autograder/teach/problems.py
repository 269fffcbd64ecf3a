"""A problem to work by hand as two slides: the question, and its worked steps."""

from collections.abc import Sequence

from autograder.markup import fenced
from autograder.spec.wording import in_full
from autograder.teach.cells import SVG, Figure, cell, figure_cell, literal
from helpers.cells import Cell
from helpers.problems.rendering import as_text, inline_html, spans
from helpers.problems.variant import Block, Variant

FEW_WORDS = 400  # in letters
SVG_TEXT = 12  # in CSS pixels, as `spec.drawing` sets it


def asking(variant: Variant) -> list[Cell]:
    made = [cell(f"## Try it: {_markdown(variant.title)}", "slide", layout="problem")]
    made += _cells(variant.blocks)
    if variant.choices:
        options = "\n".join(f"1. {_markdown(choice)}" for choice in variant.choices)
        made.append(cell(f'<div class="choices lower">\n\n{options}\n\n</div>'))
    return made


def solving(title: str, variant: Variant) -> list[Cell]:
    """A lone figure or table of the question stays in view, if the steps are only a few words."""
    given = [block for block in variant.blocks if block["type"] in ("figure", "table")]
    is_worded = all(block["type"] == "text" for block in variant.steps)
    is_kept = len(given) == 1 and is_worded and len(as_text(variant.steps)) < FEW_WORDS
    steps = _cells([*given * is_kept, *variant.steps])
    return [cell(f"## {title}", "slide", layout="problem"), *steps]


def answer(variant: Variant) -> str:
    """For the notes, with what each slip comes to."""
    slips = "".join(
        f"\n- {_markdown(in_full(variant, slip.value, slip.typed))}: {_markdown(slip.message)}"
        for slip in variant.slips
    )
    right = _markdown(in_full(variant, variant.answer, variant.typed))
    return f"**Answer:** {right}" + (f"\n\nIf you hear another:\n{slips}" if slips else "")


def _cells(blocks: Sequence[Block]) -> list[Cell]:
    figures = [
        Figure(block["alt"], block["width"], SVG_TEXT, SVG, block["svg"].encode())
        for block in blocks
        if block["type"] == "figure"
    ]
    words = "\n\n".join(_words(block) for block in blocks if block["type"] != "figure")
    return [cell(words), *([figure_cell(*figures)] if figures else [])]


def _words(block: Block) -> str:
    if block["type"] == "code":
        return fenced(block["text"])
    if block["type"] == "text":
        return f"<p>{_html(block['text'])}</p>"
    head = "".join(f"<th>{_html(text)}</th>" for text in block["header"])
    rows = "\n".join(
        f"<tr><th>{_html(first)}</th>{''.join(f'<td>{_html(text)}</td>' for text in rest)}</tr>"
        for first, *rest in block["rows"]
    )
    return f"<table>{f'<thead><tr>{head}</tr></thead>' if head else ''}\n{rows}</table>"


def _html(text: str) -> str:
    return inline_html(text).replace("$", "&#36;")  # Jupyter would see a formula.


def _markdown(text: str) -> str:
    return "".join(
        f"<{tag}>{literal(part)}</{tag}>" if tag else literal(part) for tag, part in spans(text)
    )
