"""The names and forms in which an LMS takes a feedback page back."""

import json
import re

from autograder.files import zipped
from helpers.cells import new_cell, new_notebook


def moodle_feedback_path(name: str, participant: str) -> str:
    spelled = "".join(letter for letter in name if letter.isalnum() or letter in " -")
    return f"{spelled}_{participant}_assignsubmission_file/feedback.html"


def in_the_form_of(upload: str, page: str) -> tuple[str, bytes]:
    """A suffix and a file that shows the page, and that opens under the name `upload`."""
    if upload.lower().endswith(".zip"):
        return ".zip", zipped([("feedback.html", page)])
    if not upload.lower().endswith(".ipynb"):
        return ".html", page.encode()
    body = re.split("</?body>", page)[1]
    shown = {"output_type": "display_data", "data": {"text/html": body}, "metadata": {}}
    cell = new_cell("code", "# Your feedback", "feedback") | {"outputs": [shown]}
    return ".ipynb", json.dumps(new_notebook([cell]), indent=1).encode()
