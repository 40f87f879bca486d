import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score, mean_absolute_error, r2_score

from versemill.common.learning.models.folder import Target
from versemill.common.learning.training.folds import assign_folds, linked_groups
from versemill.common.learning.training.metrics import (
    ClassMetrics,
    NumberMetrics,
    as_json,
    baseline_warning,
)

CLASSES = Target(name="genre", classes=["a", "b", "c"], usual="a")


def classified(true, predicted):
    metrics = ClassMetrics(CLASSES)
    true, predicted = pa.array([*true, None, "c"]), pa.array([*predicted, "c", None])
    metrics.add(true[:2], predicted[:2])
    metrics.add(true[2:], predicted[2:])
    return metrics


@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 2), min_size=1))
def test_classes_agree_with_scikit_learn(pairs):
    true, predicted = zip(*pairs, strict=True)
    found = as_json(classified(true, predicted))
    assert found["accuracy"] == pytest.approx(accuracy_score(true, predicted))
    wanted = f1_score(true, predicted, labels=sorted(set(true)), average="macro")
    assert found["macro_f1"] == pytest.approx(wanted)


@given(st.integers(0, 1000))
def test_numbers_agree_with_scikit_learn(seed):
    true, predicted = map(pa.array, np.random.default_rng(seed).normal(1e6, 1, (2, 30)))
    metrics = NumberMetrics(Target(name="size", usual=1e6))
    metrics.add(true[:7], predicted[:7])
    metrics.add(true[7:], predicted[7:])
    assert as_json(metrics)["r2"] == pytest.approx(r2_score(true, predicted))
    assert as_json(metrics)["mean_error"] == pytest.approx(mean_absolute_error(true, predicted))


def test_baseline_warnings():
    assert baseline_warning([classified("aabb", "aaba")]) is None
    assert "one class" in baseline_warning([classified("aabb", "aaaa")])
    assert "majority baseline" in baseline_warning([classified("aaab", "abab")])


@pytest.mark.parametrize("stratified", [False, True])
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 30), st.integers(0, 2)), min_size=1))
def test_rows_that_share_a_key_share_a_fold(stratified, rows):
    artists, songs, classes = zip(*rows, (0, 0, 0), (0, 0, 0), strict=True)
    folds = assign_folds(
        linked_groups(artists, songs), 5, 0, np.array(classes) if stratified else None
    )
    assert folds.max() > 0 and np.bincount(folds).all()
    for keys in (artists, songs):
        assert len({pair for pair in zip(keys, folds, strict=True) if pair[0]}) == len(
            {*keys} - {0}
        )
