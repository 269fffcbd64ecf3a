"""Read a file that a person edits, and write one so that a kill never leaves half of it."""

import hashlib
import io
import re
import shutil
import tomllib
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, RootModel, ValidationError

from autograder.errors import UserError
from helpers.cells import read_notebook

PACKAGE = Path(__file__).resolve().parent
NO_SECONDS = re.compile(r"(= *\d{4}-\d\d-\d\d[ T])(\d\d?:\d\d)(?![:\d])")  # TOML wants them.


class Section(BaseModel):
    """A table of a TOML file, in which a misspelled key is an error."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


Model = TypeVar("Model", bound=BaseModel)


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    try:
        partial.replace(path)
    except PermissionError:  # On Windows, Excel and PDF readers lock what they show.
        partial.unlink()
        raise UserError(
            f"{path} cannot be replaced. Close it in any program that has it open, and try again."
        ) from None


def update(path: Path, content: str | bytes) -> None:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if not path.exists() or path.read_bytes() != data:
        write(path, data)


def remove(folder: Path) -> None:
    """With the folder above it, if that is then empty."""
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.parent.rmdir()


def zipped(entries: Iterable[tuple[str | zipfile.ZipInfo, str | bytes]]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in entries:
            archive.writestr(name, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def short_hash(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def read_json(path: Path, model: type[Model]) -> Model:
    try:
        return model.model_validate_json(path.read_bytes())
    except ValidationError:
        raise UserError(f"{path} is damaged, or from a newer version. Restore it.") from None


def stored_json(path: Path) -> dict[str, Any]:
    return read_json(path, RootModel[dict[str, Any]]).root


def authored_notebook(path: Path) -> dict[str, Any]:
    try:
        return read_notebook(path)
    except (ValueError, LookupError, TypeError):
        raise UserError(f"{path} is not a notebook. Save it again from Jupyter.") from None


def read_toml(path: Path, model: type[Model]) -> Model:
    try:
        text = path.read_text(encoding="utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")
        text = NO_SECONDS.sub(lambda found: f"{found[1]}{found[2]:0>5}:00", text)
        return model.model_validate(tomllib.loads(text))
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        problems = (
            f"{'.'.join(map(str, problem['loc']))}: ".lstrip(": ")
            + problem["msg"]
            .removeprefix("Value error, ")
            .replace("Extra inputs are not permitted", "there is no such setting")
            for problem in error.errors()
        )
        raise UserError(f"In {path}, {'; '.join(problems)}") from None
