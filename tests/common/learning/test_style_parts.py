import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import softmax
from sklearn.metrics import f1_score

from versemill.common.learning.models.plain_songs import plain_songs
from versemill.common.learning.models.song_structure import song_structure
from versemill.common.learning.training.class_weights import class_weights, f1_class_weights
from versemill.common.learning.training.folds import linked_groups
from versemill.common.lyrics.text.songs import Lyrics
from versemill.common.lyrics.text.tokens.corpus import intern
from versemill.jobs.train_style import songs as training_songs
from versemill.jobs.train_style.calibration import HeldOut, calibrate, excerpts
from versemill.jobs.train_style.rarity import Rarity
from versemill.jobs.train_style.regression import _stacked

LINES = st.lists(st.text("ab?", min_size=1), min_size=1).map(" ".join)
SONGS = st.lists(st.lists(LINES, min_size=1).map(lambda lines: Lyrics(lines, [0])), min_size=1)


def drawn(probabilities, rng):
    return (probabilities.cumsum(1) < rng.random((len(probabilities), 1))).sum(1)


def test_structure():
    verse = "my boat is gone\nmy boat is gone\nand so am I"
    found = song_structure(intern(plain_songs([f"{verse}\n\n{verse}", "one line", ""])))
    wanted = {"distinct_lines": 2, "like_lines_1_apart": 0.4}
    assert {name: found[name][0] for name in wanted} == wanted
    assert np.isnan(found["distinct_lines"][1])
    assert np.isnan([column[2] for column in found.values()]).all()


@given(st.lists(st.lists(st.text("abc ", max_size=9), max_size=9), min_size=1, max_size=4))
def test_lines_are_compared_within_their_song(songs):
    plain = plain_songs(["\n".join(lines) for lines in songs])
    found = song_structure(intern(plain))
    for number, song in enumerate(plain):
        lines = [set(line.split()) for line in song.lines]
        wanted = {"distinct_words": len(set().union(*lines)) or np.nan}
        wanted["distinct_lines"] = len(set(song.lines)) if len(lines) > 1 else np.nan
        for gap in range(1, 5):
            alike = [
                len(a & b) > 0.6 * len(a | b) for a, b in zip(lines, lines[gap:], strict=False)
            ]
            wanted[f"like_lines_{gap}_apart"] = np.mean(alike) if alike else np.nan
        np.testing.assert_equal({name: found[name][number] for name in wanted}, wanted)


@given(SONGS)
def test_an_excerpt_begins_a_line_of_its_song(songs):
    for song, text in zip(songs, excerpts(songs, np.random.default_rng(0)), strict=True):
        assert text
        assert f"\n{text}" in f"\n{song.text()}"


def test_calibration_trusts_a_part_only_at_lengths_where_it_tells():
    rng, lengths = np.random.default_rng(0), np.tile([1.0, 5.0], 2000)
    parts = rng.normal(size=(4000, 2, 3))
    true = softmax(2 * parts[:, 0] + parts[:, 1] * (lengths > 3)[:, None], axis=1)
    held = HeldOut(parts, lengths, drawn(true, rng), np.ones(4000))
    found = calibrate(held, np.full(3, 1 / 3))
    assert found.factors == pytest.approx(np.array([[2, 0], [2, 1]]), abs=0.2)
    assert abs(softmax(found.logits(parts, lengths), axis=1) - true).mean() < 0.02


def test_rare_classes_are_favoured_only_where_it_pays():
    rng = np.random.default_rng(0)
    probabilities = softmax(rng.normal(size=(4000, 2)) * 0.7 + [2.5, 0], axis=1)
    common, rare = class_weights(probabilities, drawn(probabilities, rng), 0)
    assert common == 1 < rare
    assert class_weights(probabilities, probabilities.argmax(1), 0) is None


def test_weights_from_probabilities_alone_raise_macro_f1():
    rng = np.random.default_rng(0)
    probabilities = softmax(rng.normal(size=(4000, 3)) * 0.7 + [2, 1, 0], axis=1)
    true, weights = drawn(probabilities, rng), f1_class_weights(probabilities)
    plain, weighed = (
        f1_score(true, (probabilities * one).argmax(1), average="macro") for one in (1, weights)
    )
    assert weighed > plain + 0.03
    assert f1_class_weights(np.eye(3)[true]) == [1, 1, 1]


def test_a_term_is_as_rare_as_its_artists_are_few():
    counts = [[1, 0, 1, 1]] * 3 + [[1] * 4] + [[0, 1, 1, 1]] * 2 + [[0, 0, 0, 1]] * 2
    rarity = Rarity(4)
    rarity.add(sparse.csr_array(np.array(counts)), np.array([0, 0, 0, 0, 3, 5, 7, 9]))
    habit, in_three_songs, in_six_songs, by_all = rarity.weights(5)
    assert habit < by_all < in_three_songs == in_six_songs


@given(st.integers(0, 1000), st.integers(1, 9))
def test_an_artist_counts_once_however_many_batches_they_span(seed, size):
    rng, whole, batched = np.random.default_rng(seed), Rarity(9), Rarity(9)
    counts, artists = sparse.csr_array(rng.poisson(0.3, (20, 9))), np.sort(rng.integers(4, size=20))
    whole.add(counts, artists)
    for start in range(0, 20, size):
        batched.add(counts[start : start + size], artists[start : start + size])
    assert list(batched.weights(4)) == list(whole.weights(4))


def test_words_and_duplicates_are_found_across_batches(monkeypatch):
    monkeypatch.setattr(training_songs, "_INTERNED_AT_ONCE", 2)
    texts = training_songs.as_texts(
        plain_songs(["sea salt", "road", "dust road road", "salt\nsea"])
    )
    uses = training_songs.count_words(texts)
    assert uses.words == ["sea", "salt", "road", "dust"]
    wanted = [[1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 2, 1], [1, 1, 0, 0]]
    assert uses.counts.toarray().tolist() == wanted
    assert list(linked_groups(*uses.duplicate_keys)) == [0, 1, 2, 0]


@given(st.integers(0, 1000), st.integers(1, 9), st.integers(0, 9))
def test_stacking_in_place_keeps_every_row(seed, size, spare):
    rows = sparse.csr_array(np.random.default_rng(seed).poisson(0.5, (9, 5)))
    batches = (rows[start : start + size] for start in range(0, 9, size))
    assert np.array_equal(_stacked(batches, rows.nnz + spare).toarray(), rows.toarray())
