"""From what a student typed to values in the form of the answer."""

import re
from collections.abc import Sequence
from typing import Any

from helpers.problems.arithmetic import plain, value_of
from helpers.problems.rendering import inline_text
from helpers.problems.variant import Variant

LONGEST = 300  # characters
MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
DAY = r"(0?[1-9]|[12]\d|3[01])"
DATE = re.compile(
    rf"(\d+[-/. ]+{MONTH}([-/. ]+\d+)?|{MONTH}[-/. ]+\d+([-/, ]+\d+)?|{DAY}-{DAY}|{DAY}\.{DAY}\."
    r"|\d+/\d+/\d+|\d+-\d+-\d+|\d+\.\d+\.\d+)([ t]\d+:[\d:]+( [ap]m)?)?"
)
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*")  # or else three decimals
DAY_NUMBERS = range(36526, 55154)  # how a spreadsheet stores the years 2000 to 2050
FILLER = re.compile(r"and|then|the|inequality|(model|point|document|row|cluster|axiom|threshold)s?")
BETWEEN_GROUPS = (r"[|)}\]\n]", ";", "/", ",", r"\s")  # strongest first
NOTHING = {"none", "nothing", "empty", "∅", "{}", "[]"}


class Unreadable(ValueError):
    """Its text tells the student, or whoever marks by hand, what is the matter."""


def meanings(variant: Variant, typed: str) -> list[Any]:
    """Each value that the text can mean. Nearly always there is one; 2,236 has two."""
    if len(typed) > LONGEST:
        raise Unreadable(f"That is longer than {LONGEST} characters.")
    text = plain(typed).strip("'\"“”‘’`").strip()
    if "%" in text and variant.form in ("number", "numbers") and not variant.places:
        raise Unreadable("Whole numbers are wanted here, without a % sign.")
    match variant.form:
        case "number":
            return _number(text, variant)
        case "numbers":
            return [_numbers(text, len(variant.answer))]
        case "choice":
            return [_choice(text, variant)]
        case "groups":
            return [_groups(text, variant)]
    if variant.form == "name":
        text = re.sub(r"^(\d*),(?=\d+$)", r"\1.", text)  # One label has no comma but a decimal one.
    found = [] if text.rstrip(".") in NOTHING else _labels(text, variant.labels)
    if variant.form == "name":
        if len(found) != 1:
            raise Unreadable(f"Give just one of {', '.join(variant.labels)}.")
        return [found[0]]
    return [in_order(found, variant.labels) if variant.form == "set" else found]


def in_order(some: Sequence[str], labels: Sequence[str]) -> list[str]:
    return [label for label in labels if label in some]


def groups_in_order(groups: Sequence[Sequence[str]], labels: Sequence[str]) -> list[list[str]]:
    return sorted((in_order(group, labels) for group in groups), key=lambda g: labels.index(g[0]))


def _number(text: str, variant: Variant) -> list[float]:
    expects_fraction = variant.places and abs(variant.answer) < 1000
    is_day_number = expects_fraction and text.isdecimal() and int(text) in DAY_NUMBERS
    if DATE.fullmatch(text) or is_day_number:
        raise Unreadable("That looks like a date. A spreadsheet may have made it from a fraction.")
    # In "P = 2/3 ≈ 0.67" the last number is the answer, if the others round to it.
    sides = re.split(r"[=≈~]", text.removesuffix("."))
    *earlier, last = map(value_of, sides)
    whole = []
    if THOUSANDS.fullmatch(written := sides[-1].strip()):
        whole = [float(re.sub(r"[,.' ]", "", written))]
    if last is None and whole:
        return whole
    if last is None:
        raise Unreadable("That is not one number. Write it like 0.25, 1/4, 25% or sqrt(2).")
    if any(value is not None and abs(value - last) > 0.0101 for value in earlier):
        raise Unreadable("The two sides of the equals sign differ. Give one number.")
    return [last, *whole]


def _numbers(text: str, count: int) -> list[float]:
    """A comma may part two numbers or be a decimal point. The count settles which."""
    text = re.sub(r"[\[\]{}]|\band\b", " ", text.removesuffix("."))
    text = re.sub(r" *([/*^]) *", r"\1", re.sub(r"\s*\b[a-z]\w* *= *", " ", text))
    text = re.sub(r" +%", "%", text)
    for bare in (text, re.sub(r"(?<![\w/*^])\(((?:[^()]|\([^()]*\))*)\)", r" \1 ", text)):
        for separator in (r"[\s,;|]+", r",?[\s;|]+"):
            values = [value_of(part) for part in re.split(separator, bare) if part]
            numbers = [value for value in values if value is not None]
            if len(numbers) == len(values) == count:
                return numbers
    raise Unreadable(f"Give {count} numbers, with a comma and a space between them.")


def _choice(text: str, variant: Variant) -> str:
    for letter, choice in variant.lettered.items():
        words = re.escape(plain(inline_text(choice)).removesuffix("."))
        if re.fullmatch(rf"(\(?{letter}[).:]?( +{words})?|{words})\.?", text):
            return letter
    raise Unreadable(f"Give one letter, from a to {list(variant.lettered)[-1]}.")


def _labels(text: str, labels: Sequence[str]) -> list[str]:
    known = {plain(label): label for label in labels}
    known |= {
        word.removeprefix("+").replace("-", " "): known[word] for word in known if word[0] != "-"
    }
    found: list[str] = []
    text = re.sub(r"^\w+ *=|(?<=\d)\.0+\b", "", text)  # "k = 5", and a spreadsheet's "5.0"
    text = re.sub(r"(\.\d*[1-9])0+\b", r"\1", re.sub(r"(?<!\w)\.(?=\d)", "0.", text))  # .50
    whole = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    others = r"(?<!\w)-\d+|\d+\.\d+|\w+|[^\s,;.()\[\]{}<>→&'\"-]"
    for word in re.findall(rf"(?:{whole})(?!\.?\d|\w)|{others}", text):
        if word in known:
            found.append(known[word])
        elif FILLER.fullmatch(word):
            continue
        elif word.isalpha() and all(letter in known for letter in word):
            found += [known[letter] for letter in word]
        else:
            raise Unreadable(f"Use only these: {', '.join(labels)}.")
    if not found or len(set(found)) < len(found):
        raise Unreadable(f"Use these, each at most once: {', '.join(labels)}.")
    return found


def _groups(text: str, variant: Variant) -> list[list[str]]:
    """The strongest mark that parts the text is taken to part the groups."""
    labels = variant.labels
    for separator in BETWEEN_GROUPS:
        if len(parts := _parts(separator, text)) > 1:
            break
    groups = [_labels(re.sub("[;/]", ",", part), labels) for part in parts]
    if sorted(label for group in groups for label in group) != sorted(labels):
        raise Unreadable(f"Put each of {', '.join(labels)} in one group, with | between groups.")
    if len(groups) == len(labels) and not re.search(r"[|;/)}\]]", text):
        raise Unreadable("Put | between the groups.")
    found = groups_in_order(groups, labels)
    # Another mark may part groups too, as in "A, C | B; D" or "A,C B,D". It cannot in "A;C | B;D".
    is_mixed = any(len(_parts("[;/]", part)) > 1 for part in parts)
    is_clear = len(_parts(r"[|;/)}\]\n]", text)) == len(labels) and not {";", "/"} <= set(text)
    is_spaced = separator == "," and any(len(_parts(r"\s", part)) > 1 for part in parts)
    if (is_mixed and not is_clear) or (is_spaced and found != variant.answer):
        raise Unreadable("Put | between the groups, and commas within a group.")
    return found


def _parts(separator: str, text: str) -> list[str]:
    return [part for part in re.split(separator, text) if re.search(r"\w", part)]
