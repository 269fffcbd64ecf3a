"""Whether a typed answer is right, shows a known slip, is wrong, or cannot be read."""

from dataclasses import dataclass
from typing import Any, Literal

from helpers.problems.reading import Unreadable, meanings
from helpers.problems.variant import Form, Variant


@dataclass(frozen=True)
class Judgment:
    outcome: Literal["right", "slip", "wrong", "blank", "unreadable"]
    message: str = ""
    slip: str = ""


def mark(variant: Variant, typed: str) -> Judgment:
    if not typed.strip():
        return Judgment("blank")
    try:
        values = meanings(variant, typed)
    except Unreadable as reason:
        return Judgment("unreadable", str(reason))

    def meant(target: Any, times: int = 1) -> bool:
        return any(agree(variant.form, v, target, times * variant.tolerance) for v in values)

    if meant(variant.answer):
        return Judgment("right")
    for slip in variant.slips:
        if meant(slip.value):
            return Judgment("slip", slip.message, slip.name)
    is_share = variant.form == "number" and variant.places and 0.02 < variant.answer <= 1
    if is_share and meant(100 * variant.answer, times=100):
        return Judgment("unreadable", "If that is a percentage, it needs its % sign.")
    if variant.places and meant(variant.answer, times=3):
        return Judgment(
            "wrong", "That is close. Keep more digits on the way, and round at the end."
        )
    return Judgment("wrong")


def agree(form: Form, a: Any, b: Any, tolerance: float) -> bool:
    if form == "number":
        return bool(abs(a - b) <= tolerance)
    if form == "numbers":
        return len(a) == len(b) and all(abs(x - y) <= tolerance for x, y in zip(a, b))
    return bool(a == b)
