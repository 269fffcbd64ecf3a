"""The course's front page: progress across all lessons, and where to resume."""

import argparse
import hashlib
import json
import os
import re
import sys
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from helpers.catalog import Catalog, catalog
from helpers.cells import KERNEL, digest, new_cell, new_notebook
from helpers.judging.kinds import Kind
from helpers.notebook.copies import Copy, read_copies
from helpers.notebook.points import without_points
from helpers.notebook.saved import SavedWork
from helpers.problems.record import PracticeRecord, standing

PAGE = "START_HERE.ipynb"
INTRODUCTION = """# {title}

{table}

This page shows your saved notebooks as they were when you last ran `python run.py`, and is
written anew each time. To redo a lesson, run `start_afresh()` in it; your old copy is kept.

[How to work](docs/students.md) · [Glossary](docs/glossary.md) · [Formulas](docs/formulas.md)"""
TABLE = """{resume}

| | Lesson | Exercises passed |
|:--|:--|:--|
{rows}"""
REVIEW = """## Review

Run the cell below for five problems to work by hand, from the lessons that you have begun. Those
that you missed come first. Practice earns no marks."""
CORRECTED = """

**Corrected since you began: {}.** Open the lesson, run its setup cell, and then run
`start_afresh(keep_work=True)` for a copy with the new text and your answers."""
MOST_OTHER_COPIES = 2

States = dict[str, int]  # how many exercises have "passed", are "waiting" or are "borrowed"


class LessonProgress(NamedTuple):
    """How far one copy of a lesson has come."""

    copy: Copy
    states: Counter[str]
    is_outdated: bool
    total: int  # of the exercises that earn points

    @property
    def is_done(self) -> bool:
        return self.states["passed"] == self.total

    def link(self, text: str) -> str:
        shown = re.sub(r"([][|*_`<$\\])", r"\\\1", text)
        return f"[{shown}](notebooks/{quote(self.copy.path.name)})"

    def tally(self) -> str:
        others = [
            f"{self.states[key]} {key}" for key in ("waiting", "borrowed") if self.states[key]
        ]
        return ", ".join([f"{self.states['passed']} of {self.total}", *others])


class Memory:
    """Judging takes seconds, so a copy is judged again only when it or its checks have changed."""

    def __init__(self, path: Path) -> None:
        self.path, self.used = path, dict[str, States]()
        try:
            self.known = dict(json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError):
            self.known = {}

    def states(self, built: Catalog, copy: Copy) -> Counter[str]:
        if copy.is_untouched:
            return Counter()
        work = SavedWork(built, copy.lesson, copy)
        facts = json.dumps([digest(copy.cells), work.modules, sorted(work.without_points)]).encode()
        key = hashlib.sha256(facts + built.checks(copy.lesson).read_bytes()).hexdigest()[:16]
        self.used[key] = self.known[key] = self.known.get(key) or _states(work)
        return Counter(self.used[key])

    def save(self) -> None:
        self.path.write_text(json.dumps(self.used), encoding="utf-8")


def write_home(root: Path) -> Path:
    built = catalog(root)
    text = INTRODUCTION.format(title=built.contents()["title"], table=_table(built, root))
    cells = [new_cell("markdown", text, "home", editable=False), *_review(built, root)]
    page = new_notebook(cells, kernelspec=KERNEL)
    (root / PAGE).write_text(json.dumps(page, indent=1), encoding="utf-8")
    return root / PAGE


def course_table() -> object:
    """The page's table as a cell's output, for a hub, where nothing writes the page anew."""
    from IPython.display import Markdown

    return Markdown(_table(catalog(Path.cwd()), Path.cwd()))


def _table(built: Catalog, root: Path) -> str:
    memory = Memory(root / ".progress.json")
    copies = read_copies((root / "notebooks").glob("*.ipynb"))
    contents, part = built.contents(), ""
    rows, unfinished, started, corrected = [], [], [], []
    for entry in contents["lessons"]:
        lesson, title = entry["name"], entry["title"]
        if entry["part"] != part:
            rows.append(f"| | **{(part := entry['part'])}** | |")
        progress = _progress(built, lesson, copies, memory)
        if not progress:
            rows.append(f"| ○ | {title} | Its notebook is missing or cannot be read. |")
            unfinished.append(title)
            continue
        best, *others = progress
        mark = "✓" if best.is_done else "○" if best.copy.is_untouched else "◐"
        tallies = [f"{other.tally()} in {other.link(other.copy.path.stem)}" for other in others]
        tally = " · ".join([best.tally(), *tallies[:MOST_OTHER_COPIES]])
        rows.append(f"| {mark} | {best.link(title)} | {tally} |")
        corrected += [best.link(title)] if best.is_outdated else []
        unfinished += [best.link(title)] if not best.is_done else []
        latest = max(progress, key=lambda one: one.copy.saved_at)
        if not latest.is_done and (others or not latest.copy.is_untouched):
            started.append((latest.copy.saved_at, latest.link(title)))
    if started:
        resume = f"**Resume with {max(started)[1]}.**"
    else:
        resume = f"**Next: {unfinished[0]}.**" if unfinished else "**Every exercise passes.**"
    resume += CORRECTED.format(", ".join(corrected)) if corrected else ""
    memory.save()
    return TABLE.format(resume=resume, rows="\n".join(rows))


def _review(built: Catalog, root: Path) -> list[dict[str, Any]]:
    if not any(built.practice(lesson).exists() for lesson in built.lessons()):
        return []
    histories = PracticeRecord(root).read()
    stored = map(built.variants, built.lessons() if histories else [])
    titles = {name: variants[0].title for one in stored for name, variants in one.items()}
    groups = standing(titles, histories, date.today())
    text = "\n\n".join([REVIEW, *(f"**{words}:** {' · '.join(found)}" for words, found in groups)])
    call = new_cell("code", "from helpers import review\n\nreview()", "review")
    return [new_cell("markdown", text, "standing", editable=False), call]


def _progress(
    built: Catalog, lesson: str, copies: list[Copy], memory: Memory
) -> list[LessonProgress]:
    """The copy that has come furthest, then the others that are worth a link."""
    blank, progress = built.blank(lesson), []
    for copy in (copy for copy in copies if copy.lesson == lesson):
        if copy.is_untouched and copy.is_older_than(blank):  # Nothing was typed, so none is lost.
            copy.path.write_bytes(blank.read_bytes())
            os.utime(copy.path, (copy.saved_at, copy.saved_at))
            copy = Copy.read(copy.path) or copy
        total = len(built.suites(lesson).keys() - without_points(built, lesson, copy))
        progress.append(
            LessonProgress(copy, memory.states(built, copy), copy.is_older_than(blank), total)
        )
    progress.sort(key=lambda one: (-one.states["passed"], one.copy.is_untouched, one.is_outdated))
    # The blank that every lesson starts with is no fresh start.
    is_spare = [one.copy.is_untouched and one.copy.path.stem == lesson for one in progress]
    return progress[:1] + [one for one, spare in zip(progress[1:], is_spare[1:]) if not spare]


def _states(work: SavedWork) -> States:
    verdicts = [one for name, one in work.judge().items() if name not in work.without_points]
    failed = [verdict for verdict in verdicts if not verdict.passed]
    return {
        "passed": len(verdicts) - len(failed),
        "borrowed": sum(verdict.exercise in work.borrowed for verdict in failed),
        "waiting": sum(
            verdict.kind is Kind.WAITING and verdict.exercise not in work.borrowed
            for verdict in failed
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path.cwd())
    parser.add_argument("--lab", action="store_true", help="also open it in JupyterLab")
    given = parser.parse_args()
    write_home(given.root)
    if not given.lab:
        print(f"Open {PAGE} to begin.")
        return
    # jsonschema would spend seconds loading this optional parser of addresses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from jupyterlab.labapp import main as jupyter_lab

    os.chdir(given.root)
    os.environ.setdefault("PYTHONSTARTUP", str(Path(__file__).with_name("notebook") / "startup.py"))
    options = [f"--LabApp.default_url=/lab/tree/{PAGE}", "--ServerApp.allow_root=True"]
    sys.exit(jupyter_lab(options))


if __name__ == "__main__":
    main()
