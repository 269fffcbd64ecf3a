"""Markdown and formulas that a person typed, as HTML that runs nothing and needs no network."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any
from xml.etree import ElementTree

from markupsafe import Markup, escape

FORMULA = re.compile(r"(```.*?```|`[^`\n]*`)|\$\$(.+?)\$\$|\$([^$\n]+)\$", re.DOTALL)
LAYOUT = re.compile(r"display|mathvariant|stretchy|fence|form|accent|width|\w*(align|space|size)")
BARS = ("&#x0007C;", "&#x02016;")  # A browser takes those of |x| and ‖x‖ for operators.
FUNCTIONS = ("ln", "log", "exp", "sin", "cos", "tan")  # A browser sets them as close as letters.
LED_BY_FIRST = ("msub", "msup", "mrow")  # Spaced like their first child: a base, or a bracket.
LONGEST_FORMULA = 2_000


def as_html(text: str) -> Markup:
    return Markup(_markdown().render(re.sub(r"!\[[^\]\n]*\]\(attachment:[^)\n]*\)", "", text)))


def authored_html(text: str) -> str:
    """For an instructor's own Markdown, in which HTML and images are kept."""
    return str(_markdown(is_authored=True).render(text))


def fenced(text: str, language: str = "") -> str:
    """A listing whose fence is longer than any run of backticks inside it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.encode(errors='replace').decode()}\n{fence}"


def with_pictures(text: str, pictures: Iterable[str]) -> Markup:
    """A student's answer. `pictures` are data URIs."""
    images = (Markup('<img alt="A picture in the answer" src="%s">') % uri for uri in pictures)
    return Markup('<div class="typed">%s%s</div>') % (as_html(text), Markup().join(images))


def inert_markdown(text: str, pictures: Iterable[str]) -> str:
    """For a notebook's cell: one line of HTML, which Markdown leaves alone."""
    html = str(with_pictures(text, pictures)).replace("\n", "&#10;")
    html = html.replace("<pre>", '<pre style="white-space:pre-wrap">')
    style = "overflow-wrap:anywhere;text-align:left"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


@lru_cache(maxsize=1024)
def with_mathml(markdown: str) -> str:
    """For a lesson's own text, which stays Markdown."""
    return FORMULA.sub(
        lambda match: match[1] or _mathml(match[2] or match[3], bool(match[2])), markdown
    )


@cache
def _markdown(is_authored: bool = False) -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def formula(latex: str, options: dict[str, Any]) -> str:
        return _mathml(latex, options["display_mode"])

    parser = MarkdownIt("commonmark", {"html": is_authored, "breaks": not is_authored})
    return (
        parser.enable("table")
        .disable([] if is_authored else ["image"])
        .use(
            dollarmath_plugin,
            renderer=formula,
            allow_labels=False,
            allow_space=False,
            double_inline=True,
        )
    )


def _mathml(latex: str, is_block: bool) -> str:
    from latex2mathml.converter import convert_to_element

    # The converter lacks these operators.
    known = re.sub(r"\\(arg(?:max|min)?)(?![A-Za-z])", r"\\operatorname{\1}", latex)
    try:
        tree = convert_to_element(
            known[: 2 * LONGEST_FORMULA], display="block" if is_block else "inline"
        )
    except Exception:  # The converter's errors have no common base.
        tree = None
    if tree is None or len(latex) > LONGEST_FORMULA:
        return f"<code>{escape(latex)}</code>"
    for node in tree.iter():
        node.attrib = {key: value for key, value in node.items() if LAYOUT.fullmatch(key)}
        if node.tag == "mo" and node.text in BARS and "fence" not in node.attrib:
            node.attrib |= {"stretchy": "false", "lspace": "0", "rspace": "0"}
    for row in list(tree.iter("mrow")):
        _space_functions(row)
    # The converter leaves character references in the tree's text.
    return re.sub(r"&amp;(#x[0-9A-F]+;)", r"&\1", ElementTree.tostring(tree, encoding="unicode"))


def _space_functions(row: ElementTree.Element) -> None:
    """As TeX does, part a function's name from its neighbors, but not from a sign or a bracket."""
    for at, pair in reversed(list(enumerate(pairwise(row), 1))):
        left, right = (node[0] if len(node) and node.tag in LED_BY_FIRST else node for node in pair)
        has_function = any(node.tag == "mi" and node.text in FUNCTIONS for node in (left, right))
        if has_function and "mo" not in (left.tag, right.tag):
            row.insert(at, ElementTree.Element("mspace", width="0.167em"))
