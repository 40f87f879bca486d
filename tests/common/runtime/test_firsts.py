import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from versemill.common.runtime.firsts import find_firsts, find_phrases, finder_for
from versemill.common.runtime.kernel import kernel


@kernel
def firsts_of_keys(finder, count, firsts):
    find_firsts(finder, count, firsts)


@kernel
def firsts_of_phrases(finder, words, firsts):
    return find_phrases(finder, words, (0, 1, 3), firsts)


@given(st.lists(st.lists(st.integers(-3, 3), max_size=30)), st.sampled_from([0, 2**32 - 40]))
def test_keys_that_share_a_slot_stay_apart_and_earlier_calls_are_forgotten(songs, places_so_far):
    finder, firsts = finder_for(30), np.empty(30, np.int32)
    finder.slots[-1] = places_so_far
    for keys in songs:
        finder.keys[: len(keys)] = keys
        firsts_of_keys(finder, len(keys), firsts)
        assert firsts[: len(keys)].tolist() == list(map(keys.index, keys))


@given(st.lists(st.integers(0, 2), max_size=60))
def test_a_phrase_is_the_words_at_its_offsets(words):
    phrases = list(zip(words, words[1:], words[3:], strict=False))
    firsts = np.empty(60, np.int32)
    count = firsts_of_phrases(finder_for(60), np.array(words, np.int32), firsts)
    assert firsts[:count].tolist() == list(map(phrases.index, phrases))
