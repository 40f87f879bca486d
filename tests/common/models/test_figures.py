import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from versemill.common.models.figures import ClassFigures, NumberFigures, as_json, verdict
from versemill.common.models.folder import Target
from versemill.common.models.folds import deal, groups_by

CLASSES = Target(name="genre", classes=["a", "b", "c"], usual="a")


def classified(true, said):
    figures = ClassFigures(CLASSES)
    figures.add(true[:2], said[:2])
    figures.add(true[2:], said[2:])
    return figures


@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 2), min_size=1))
def test_classes_agree_with_scikit_learn(pairs):
    true, said = zip(*pairs, strict=True)
    found = as_json(classified(true, said))
    assert found["accuracy"] == pytest.approx(metrics.accuracy_score(true, said))
    wanted = metrics.f1_score(true, said, labels=sorted(set(true)), average="macro")
    assert found["macro_f1"] == pytest.approx(wanted)


@given(st.integers(0, 1000))
def test_numbers_agree_with_scikit_learn(seed):
    true, said = np.random.default_rng(seed).normal(1e6, 1, (2, 30))
    figures = NumberFigures(Target(name="size", usual=1e6))
    figures.add(true[:7], said[:7])
    figures.add(true[7:], said[7:])
    assert as_json(figures)["r2"] == pytest.approx(metrics.r2_score(true, said))
    assert as_json(figures)["mean_error"] == pytest.approx(metrics.mean_absolute_error(true, said))


def test_verdicts():
    assert verdict([classified("aabb", "aaba")]) is None
    assert "one class" in verdict([classified("aabb", "aaaa")])
    assert "majority baseline" in verdict([classified("aaab", "abab")])


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 30), st.integers(0, 2)), min_size=1))
def test_rows_that_share_a_key_share_a_fold(rows):
    artists, songs, classes = zip(*rows, strict=True)
    folds = deal(groups_by(artists, songs), np.array(classes), 5, seed=0)
    for keys in (artists, songs):
        assert len({pair for pair in zip(keys, folds, strict=True) if pair[0]}) == len(
            {*keys} - {0}
        )
