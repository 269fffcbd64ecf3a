"""A spec may call an exercise of ours that was written since the last `build`."""

import numpy as np

from autograder.course import ours
from autograder.spec import exercise


def test_earlier_finds_an_exercise_that_has_not_been_built(monkeypatch):
    lesson = ours().lesson("1")
    monkeypatch.setitem(ours().exercises, lesson.name, [])
    exercise._reference.cache_clear()
    assert exercise.earlier.accuracy(np.array([1, -1]), np.array([1, 1])) == 0.5
