"""The few pieces of MyST Markdown that the pages are made from."""

import re

from autograder.markup import fenced

DISPLAYED = re.compile(r"^\$\$([^$]+)\$\$$", re.MULTILINE)


def listing(code: str) -> str:
    return fenced(code.rstrip(), "python")


def raw(html: str) -> str:
    return fenced(html.rstrip(), "{raw} html")


def folded(summary: str, blocks: list[str]) -> str:
    opening = raw(f'<details class="solution"><summary>{summary}</summary>')
    return classed("no-search", "\n\n".join([opening, *blocks, raw("</details>")]))


def classed(name: str, block: str) -> str:
    fence = ":" * max([3, *(len(run) + 1 for run in re.findall("^:+", block, re.MULTILINE))])
    return f"{fence}{{container}} {name}\n\n{block}\n\n{fence}"


def wrapping_formulas(markdown: str) -> str:
    """Formulas that share a line become separate ones, which a phone can set under each other."""

    def split(line: re.Match[str]) -> str:
        parts = [part.strip() for part in line[1].split(r"\qquad")]
        is_whole = all(part and part.count("{") == part.count("}") for part in parts)
        is_paired = all(part.count(r"\left") == part.count(r"\right") for part in parts)
        if len(parts) == 1 or r"\begin" in line[1] or not (is_whole and is_paired):
            return line[0]
        return classed("formulas", "\n\n".join(f"$${part}$$" for part in parts))

    return DISPLAYED.sub(split, markdown)
