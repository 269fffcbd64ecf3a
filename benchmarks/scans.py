"""Import synthetic scans, and count where they went: `python run.py python benchmarks/scans.py`.

Linux and macOS. The pages are shuffled into one PDF, and the import runs in a process of its own.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from PIL import Image

from autograder.commands.exam import ExamOptions, Made, make_exam
from autograder.course import ours
from autograder.files import write
from autograder.kinds.exam.assessment import Exam
from autograder.kinds.exam.plan import Request
from autograder.kinds.exam.scans import synthetic
from helpers.problems.variant import Variant

LESSONS = "1 2 3 4 5 6 7"
FEWEST_PAGES = 4  # of a paper of ten problems

Sheet = tuple[int, int, int]  # the paper's index, the page, and which of its writers


def scanned(made: Made, sheets: list[Sheet], phone: float, seed: int) -> Iterator[Image.Image]:
    """Everyone writes the key, so two writers of one paper differ only in their hands."""
    rng = np.random.default_rng(seed)
    for at, page, writer in sheets:
        printed, problems = made.prints[at], enumerate(made.papers[at].problems, 1)
        answers = {str(n): one.typed for n, one in problems if isinstance(one, Variant)}
        hand = np.random.default_rng([seed, at, page, writer])
        clean = synthetic.filled_in(
            made.folder.pdf("papers", printed.paper), printed, page, answers, hand
        )
        yield (synthetic.photographed if rng.random() < phone else synthetic.copied)(clean, rng)


def imported(folder: Path) -> tuple[dict[str, list[dict]], float, float]:
    """The result, the processor time of all its processes, and the memory of the largest."""
    command = [sys.executable, "-m", "autograder", "import", "midterm", "scans.pdf", "--json"]
    before, peak = resource.getrusage(resource.RUSAGE_CHILDREN), 0
    with (folder / "result.json").open("w") as result:
        process = psutil.Popen(command, cwd=folder, stdout=result, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, *(one.memory_info().rss for one in [process, *process.children()]))
            time.sleep(0.1)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads((folder / "result.json").read_text()), seconds, peak / 2**20


def measure(folder: Path, pages: int, phone: float, pairs: int, seed: int) -> None:
    out, count = folder / "grading", -(-pages // FEWEST_PAGES) + pairs
    write(out / "settings.toml", f"seed = {seed}\n")
    request = Request(lessons=[ours().lesson(one).name for one in LESSONS.split()], problems=10)
    options = ExamOptions(request, students=[f"s{at}" for at in range(count)])
    made = make_exam(ours(), "midterm", out, options)
    every = [(at, page + 1, 0) for at, one in enumerate(made.prints) for page in range(one.pages)]
    plain = [sheet for sheet in every if sheet[0] >= pairs][:pages]
    shared = [(at, 1 + at % FEWEST_PAGES, writer) for at in range(pairs) for writer in (0, 1)]
    sheets = plain + shared + plain[:: len(plain) // (pairs or 1)][:pairs]
    sheets = [sheets[at] for at in np.random.default_rng(seed).permutation(len(sheets))]
    write(folder / "scans.pdf", synthetic.as_pdf(scanned(made, sheets, phone, seed)))
    result, seconds, peak = imported(folder)
    found = {(sheets[one["index"] - 1], one["student"], one["page"]) for one in result["pages"]}
    right = {one for one, who, page in found if (who, page) == (made.prints[one[0]].paper, one[1])}
    twice = [sheets[one["index"] - 1] for one in result["unplaced"] if "twice" in one["why"]]
    scans = Exam(ours(), out, "midterm").folder.store.scans.values()
    boxes = sum(len(made.prints[at].on_page(page)) for at, page, _ in sheets)
    print(f"Placed {len(right & {*plain})} of {len(plain)}, and {len(found) - len(right)} wrongly.")
    print(f"Found the outlines of {sum(len(scan.boxes) for scan in scans)} of {boxes} boxes.")
    print(f"Of {pairs} sheets scanned twice, {len({*twice} & {*plain})} were seen to be the same.")
    merged = {at for at, _, _ in [*right, *twice] if at < pairs}
    print(f"Of {pairs} pages with two writers, {len(merged)} were not put before a person.")
    print(f"{seconds / len(sheets):.2f} s of processor time a page; largest process {peak:.0f} MB.")
    kept = sum(path.stat().st_size for path in (made.folder.root / "scans").rglob("*.*"))
    print(f"Stored: {kept / len(sheets) / 2**10:.0f} kB a page.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--phone", type=float, default=0.5, help="the share that are photographed")
    parser.add_argument("--pairs", type=int, default=50, help="of doubles, and of shared papers")
    parser.add_argument("--seed", type=int, default=0)
    with TemporaryDirectory() as scratch:
        measure(Path(scratch), **vars(parser.parse_args()))
