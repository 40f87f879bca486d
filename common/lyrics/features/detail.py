"""The columns that show how a song was read: its lines, words, rhymes and scheme."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from ...machine.kernel import Flags, Floats, Ints, kernel
from ...text.cleaning import Lyrics
from ...text.corpus import Corpus, Tokens
from ..languages.verse import A, B
from ..rhyme.candidates import LINES_APART, WORDS_APART
from ..rhyme.spans import IDENTICAL, KINDS


def text_lines(songs: Sequence[Lyrics]) -> pa.Array:
    return pa.array([song.lines for song in songs], pa.list_(pa.string()))


def token_lists(corpus: Corpus, counted: Flags) -> pa.Array:
    words = pa.array(corpus.words, pa.string()).take(corpus.tokens.word)
    lists = pa.ListArray.from_arrays(corpus.song_tokens, words)
    return lists.take(pa.array(np.arange(len(counted)), mask=~counted))


def scheme_lists(tokens: Tokens, scheme: Ints, english: Flags) -> pa.Array:
    lined = english & (np.diff(tokens.song_start) > 0)
    lists = pa.ListArray.from_arrays(tokens.song_start, scheme)
    return lists.take(pa.array(np.arange(len(lined)), mask=~lined))


def link_lists(
    tokens: Tokens, english: Flags, links: Ints, scores: Floats, kinds: Ints
) -> pa.Array:
    a, b = _repeats(tokens, english, tokens.word.max(initial=0) + 1)
    scores = np.r_[np.round(scores.astype(np.float64), 4), np.ones(len(a))]
    kinds = np.r_[kinds, np.full(len(a), IDENTICAL, np.int32)]
    a, b = np.r_[links[:, A], a], np.r_[links[:, B], b]
    # A hyphen puts several tokens in one piece of `line.split()`. Two pieces keep their best link.
    moves_on = (np.diff(tokens.line, prepend=-1) != 0) | (np.diff(tokens.piece, prepend=-1) != 0)
    piece = np.cumsum(moves_on)
    key = piece[a] << 32 | piece[b]
    order = np.lexsort((-scores, kinds == IDENTICAL, key))
    order = order[(np.diff(key[order], prepend=-1) != 0) & (piece[a] != piece[b])[order]]
    a, b = a[order], b[order]
    song = np.searchsorted(tokens.song_start, tokens.line[a], side="right") - 1
    fields = {
        "line_a": tokens.line[a] - tokens.song_start[song],
        "word_a": tokens.piece[a],
        "line_b": tokens.line[b] - tokens.song_start[song],
        "word_b": tokens.piece[b],
        "score": scores[order],
        "kind": pa.array(KINDS).take(kinds[order]),
    }
    starts = np.searchsorted(song, np.arange(len(english) + 1)).astype(np.int32)
    values = pa.StructArray.from_arrays(list(fields.values()), list(fields))
    return pa.ListArray.from_arrays(starts, values, mask=pa.array(~english))


@kernel
def _repeats(tokens: Tokens, songs: Flags, distinct_words: int) -> tuple[Ints, Ints]:
    """Pair each token with the nearest earlier use of its word, if that is within reach."""
    latest = np.full(distinct_words, -1, np.int32)
    pairs, count = np.empty((2, len(tokens.word)), np.int32), 0
    for song in range(len(songs)):
        first, end = tokens.song_start[song], tokens.song_start[song + 1]
        for b in range(tokens.line_start[first], tokens.line_start[end] if songs[song] else 0):
            a, latest[tokens.word[b]] = latest[tokens.word[b]], b
            start = tokens.line_start[max(tokens.line[b] - LINES_APART, first)]
            if a >= max(start, b - WORDS_APART):
                pairs[0, count], pairs[1, count] = a, b
                count += 1
    return pairs[0, :count], pairs[1, :count]
