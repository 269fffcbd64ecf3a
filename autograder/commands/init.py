"""`autograder init`: a working copy of our course, or the start of a course of one's own."""

from pathlib import Path

from autograder import files
from autograder.course import ours
from helpers.home import write_home

EXAMPLE = files.PACKAGE / "authoring" / "example"


def start_course(folder: Path) -> list[str]:
    wanted = {Path("solutions", name): EXAMPLE / name for name in ("hw1.ipynb", "cafe.csv")}
    told = _copy_missing({Path("course.toml"): EXAMPLE / "course.toml.in", **wanted}, folder)
    return [
        told,
        "In that folder, run `autograder build`, and open solutions/hw1.ipynb in Jupyter.",
    ]


def lay_out(folder: Path) -> list[str]:
    root = ours().root
    wanted = {Path("notebooks", lesson.blank.name): lesson.blank for lesson in ours().lessons}
    for pattern in ("solutions/*.ipynb", "docs/**/*.*", "README.md", "nbgrader_config.py"):
        wanted |= {path.relative_to(root): path for path in root.glob(pattern)}
    told = _copy_missing(wanted, folder)
    write_home(folder)
    return [told, "To open the course, run this in that folder: python -m helpers.home --lab"]


def _copy_missing(sources: dict[Path, Path], folder: Path) -> str:
    missing = [name for name in sources if not (folder / name).exists()]
    for name in missing:
        files.write(folder / name, sources[name].read_bytes())
    return f"Wrote {len(missing)} files to {folder}, and kept {len(sources) - len(missing)}."
