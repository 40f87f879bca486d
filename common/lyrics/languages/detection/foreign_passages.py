"""Finds the passages of songs that are not in the likeliest language."""

from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Flags, Floats, Ints, kernel
from ...text.tokens.corpus import Corpus

_REACH = 2  # A word is judged with so many on each side.
_MOSTLY = 0.8  # of a song's distinct words
_MET, _IN_OWN, _IN_OTHER = 1, 2, 4


class OtherRuns(NamedTuple):
    """Of some songs. `tokens` and `distinct` hold words, and each song's start at its `first`."""

    first: Ints
    tokens: Ints  # in those passages; all of the song's, if there are none
    token_counts: Ints
    distinct: Ints  # of those tokens
    distinct_counts: Ints
    share: Floats  # that the passages have of the song's distinct words
    is_mostly_everyday: Flags


def other_runs(corpus: Corpus, songs: Ints, weights: Ints, is_everyday: Flags) -> OtherRuns:
    """Slang stands among everyday words, and so makes no runs. The arrays are by distinct word."""
    bounds = corpus.song_tokens
    tokens, distinct = np.empty((2, (bounds[songs + 1] - bounds[songs]).sum()), np.int32)
    first, token_counts, distinct_counts = np.zeros((3, len(songs)), np.int32)
    share, is_mostly = np.empty(len(songs)), np.empty(len(songs), np.bool_)
    runs = OtherRuns(first, tokens, token_counts, distinct, distinct_counts, share, is_mostly)
    votes, marks = weights * np.where(is_everyday, -1, 2), np.zeros(len(weights), np.uint8)
    _find_runs(corpus.tokens.word, bounds, songs, weights, votes, marks, runs)
    return runs


@kernel
def _find_runs(
    word: Ints, bounds: Ints, songs: Ints, weights: Ints, votes: Ints, marks: Ints, runs: OtherRuns
) -> None:
    """`marks` tells of each word where the song has had it."""
    first = 0
    for number in range(len(songs)):
        words = word[bounds[songs[number]] : bounds[songs[number] + 1]]
        tokens, distinct = runs.tokens[first:], runs.distinct[first:]
        kept = met = around = 0
        for at in range(-_REACH, len(words)):
            around += votes[words[at + _REACH]] if at + _REACH < len(words) else 0
            around -= votes[words[at - _REACH - 1]] if at > _REACH else 0
            if at >= 0:
                tokens[kept] = distinct[met] = one = words[at]
                kept, met = kept + (around > 0), met + (marks[one] == 0)
                marks[one] |= _IN_OTHER if around > 0 else _IN_OWN if votes[one] < 0 else _MET
        other = own = everyday = total = count = 0
        for one in distinct[:met]:
            is_other, weight = marks[one] & _IN_OTHER != 0, weights[one]
            other, own = other + weight * is_other, own + (marks[one] & ~_MET == _IN_OWN)
            everyday, total = everyday + weight * (votes[one] < 0), total + weight
            distinct[count], marks[one] = one, 0
            count += is_other or kept == 0
        for at in range(0 if kept else len(words)):
            tokens[at] = words[at]
        runs.first[number], runs.distinct_counts[number] = first, count
        runs.token_counts[number] = kept if kept else len(words)
        runs.share[number] = other / max(other + own, 1)
        runs.is_mostly_everyday[number] = everyday > _MOSTLY * total
        first += len(words)
