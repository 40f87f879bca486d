"""The shortcuts of the search for internal rhymes give what the long way gives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import sample_songs
from versemill.common.lyrics.languages.english import ENGLISH
from versemill.common.lyrics.languages.running_syllables import encode
from versemill.common.lyrics.rhyme.alignment import align_pairs
from versemill.common.lyrics.rhyme.internal import candidates
from versemill.common.lyrics.rhyme.internal.network import chance_of
from versemill.common.lyrics.rhyme.internal.word_pairs import keep_possible, new_word_pairs
from versemill.common.lyrics.rhyme.sound_rules import possible_rhymes
from versemill.common.lyrics.text.songs import Lyrics

WORDS = "high higher know it poet the a to time mine money me laughter daughter tear bear".split()


def verse_of(lines):
    return encode([Lyrics(lines, [0])], ENGLISH)[1]


def all_pairs(verse):
    gate = np.zeros(len(candidates.GateInput), np.int32)
    gate[candidates.GateInput.BIAS] = 1
    return next(candidates.gated(verse, ENGLISH.weights().odds, gate))


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=45), min_size=1, max_size=6))
def test_an_open_gate_lists_each_two_different_words_within_reach(lines):
    tokens = [(line, word) for line, words in enumerate(lines) for word in words]
    expected = [
        [a, b]
        for b, (line, word) in enumerate(tokens)
        for a in range(max(b - candidates.WORDS_APART, 0), b)
        if line - tokens[a][0] <= candidates.LINES_APART and tokens[a][1] != word
    ]
    assert all_pairs(verse_of(list(map(" ".join, lines)))).tolist() == expected


@pytest.mark.parametrize("slots", [2, 4096])
def test_remembered_pairs_are_judged_as_new_ones(slots):
    lines = [line for song in sample_songs()[:3] for line in song["lyrics"].splitlines() if line]
    verse, odds = verse_of([*lines, " ".join(WORDS), " ".join(WORDS[::-1])]), ENGLISH.weights().odds
    aligned = align_pairs(verse, odds, *all_pairs(verse).T)
    expected = aligned[possible_rhymes(verse, odds.vowels, aligned) > 0]
    memory = new_word_pairs(verse)._replace(known=np.zeros((slots, 4), np.int32))
    assert 100 < len(expected) < len(aligned) / 2
    for _ in range(2):
        pairs = aligned * np.array([1, 1, 0, 0], np.int32)
        assert np.array_equal(pairs[: keep_possible(verse, odds, pairs, memory)], expected)


@given(st.floats(-100, 100))
def test_a_chance_is_the_logistic_function(logit):
    assert chance_of(logit) == pytest.approx(1 / (1 + np.exp(-logit)), rel=1e-4, abs=1e-6)
