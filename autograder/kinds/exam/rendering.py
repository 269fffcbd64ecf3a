"""The templates of the files that an exam is made of, and of its answers on a page."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from jinja2 import Environment, select_autoescape
from markupsafe import Markup

from autograder import markup
from autograder.spec.wording import in_full
from helpers.notebook.cards import templates
from helpers.problems.rendering import as_html, inline_html

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@cache
def _environment() -> Environment:
    escaping = select_autoescape(["xml"])
    return templates(__package__).overlay(autoescape=escaping, keep_trailing_newline=True)


def render(template: str, **fields: Any) -> str:
    return NOT_IN_XML.sub(" ", _environment().get_template(template).render(fields))


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    wording = {
        "blocks": lambda blocks: Markup(as_html(blocks)),
        "inline": lambda text: Markup(inline_html(text)),
        "markdown": markup.as_html,
        "in_full": in_full,
    }
    loaded = templates("autograder.kinds.exam").get_template(template, globals=wording)
    return getattr(loaded.module, name)
