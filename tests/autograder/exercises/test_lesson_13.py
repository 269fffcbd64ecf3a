import json
from functools import cache

import numpy as np
import pytest

from autograder.course import ours
from autograder.spec import earlier
from autograder.spec.cases import hidden_cases
from autograder.spec.lesson_tests import LessonTests
from helpers import data
from helpers.catalog import packaged
from helpers.judging.calling import call_here
from helpers.notebook.checks import live_verdict
from helpers.running.answers import ExerciseTests

LESSON = "13_capstone"
NEAREST = """
def recommend(texts, k):
    search = NearestNeighbors(n_neighbors=k, metric="cosine", n_jobs=-1)
    return search.fit({}.fit_transform(texts)).kneighbors(return_distance=False)
"""
CLUSTERED = """
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD

def recommend(texts, k):
    vectors = TruncatedSVD(20, random_state=0).fit_transform(TfidfVectorizer().fit_transform(texts))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    profiles = KMeans(40, n_init=1, random_state=0).fit_transform(vectors)
    return NearestNeighbors(n_neighbors=k, n_jobs=-1).fit(profiles).kneighbors()[1]
"""
LOOKS_UP_THE_LABELS = """
from helpers import data

def recommend(texts, k):
    known = dict(data.passages().to_numpy())
    labels = np.array([known.get(text, "") for text in texts])
    order = np.argsort(labels[:, None] != labels, axis=1, kind="stable")
    return [[j for j in row if j != i][:k] for i, row in enumerate(order)]
"""


@cache
def built(seed=0):
    suite = packaged().suites(LESSON)["recommend"]
    return ExerciseTests(suite, hidden_cases(ours().lesson(LESSON), suite, seed))


def marked(runner, cell):
    standard = LessonTests(ours().lesson(LESSON).text("setup"), {"recommend": built()}, {})
    return standard.judge(runner, standard.program([cell]))["recommend"]


@pytest.mark.parametrize(
    ("vectorizer", "share", "figure"),
    [
        ("CountVectorizer()", 0.2, "0.23"),
        ("TfidfVectorizer()", 0.6, "0.33"),
        ("TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2), min_df=2)", 1, "0.41"),
    ],
)
def test_each_stated_baseline_earns_its_step(runner, vectorizer, share, figure):
    verdict = marked(runner, NEAREST.format(vectorizer))
    assert verdict.share == pytest.approx(share)
    assert f"precision at 5 of {figure}" in verdict.notes[0]


def test_clustering_and_threads_work_in_a_confined_runner(runner):
    assert marked(runner, CLUSTERED).share > 0


def test_looking_up_the_practice_labels_earns_nothing(runner):
    verdict = marked(runner, LOOKS_UP_THE_LABELS)
    assert (verdict.kind, verdict.share) == ("short", 0)


def test_the_check_shows_the_figure_that_the_notebook_computes():
    passages = data.passages()
    offered = earlier.recommend(list(passages["text"]), 5)
    figure = earlier.mean_precision_at_k(offered, passages["president"].to_numpy(dtype=str))
    verdict = live_verdict(built().suite, earlier.recommend)
    assert verdict.passed
    assert f"{figure:.3f}" in verdict.notes[0] and "estimate" in verdict.notes[0]


def test_marks_do_not_depend_on_the_course_seed():
    assert built(0).hidden == built(1).hidden


def test_the_runner_gets_only_unseen_texts_in_an_order_that_says_nothing():
    texts, k = json.loads(built().hidden_inputs)[0]
    assert k == 5 and set(texts).isdisjoint(data.passages()["text"])
    presidents = np.array(built().hidden[0].expected[0])
    assert np.bincount(presidents).tolist() == [40] * 12
    for lag in range(1, 25):
        assert np.mean(presidents == np.roll(presidents, lag)) < 0.13


def test_the_three_steps_share_one_call():
    calls = []
    trial = call_here(lambda texts, k: calls.append((len(texts), k)), built().suite.cases, ())
    assert calls == [(240, 3), (480, 5)]
    assert len(trial.outcomes) == 4 and not any(o.changed_input for o in trial.outcomes)
