"""How a song is built, for style models: where its lines and words repeat."""

import zlib

import numpy as np

from ...lyrics.text.songs import offsets
from ...lyrics.text.tokens.corpus import Corpus
from ...lyrics.text.tokens.hashing import line_keys
from ...lyrics.text.utf8 import joined
from ...runtime.arrays import Array
from ...runtime.kernel import Ints, kernel

_GAPS, _QUARTERS = (1, 2, 3, 4), (1, 2, 3, 4)
_ALIKE = 0.6  # the share of their words that two lines have in common
_LINES = [
    *("distinct_lines", "distinct_line_share", "most_repeats_of_a_line"),
    *("lines_sung_twice", "lines_sung_often"),
    *("words_in_short_lines", "words_in_median_line", "words_in_long_lines"),
    *(f"new_lines_in_quarter_{quarter}" for quarter in _QUARTERS),
    *(f"{echo}_{gap}_apart" for gap in _GAPS for echo in ("like_lines", "same_end", "same_start")),
]
_WORDS = ["distinct_words", "compressed_share", "same_word_1_apart", "same_word_2_apart"]
STRUCTURE = [*_LINES, *_WORDS]


def song_structure(corpus: Corpus) -> dict[str, Array]:
    """A column for each name in `STRUCTURE`. NaN where a song is too short to tell."""
    word, has_words = corpus.tokens.word, np.diff(corpus.song_tokens) > 0
    table = np.full((len(STRUCTURE), len(has_words)), np.nan)
    if has_words.any():
        # From here on, there are no songs or lines without words.
        tokens, starts = map(_without_empty, (corpus.song_tokens, corpus.tokens.line_start))
        lines = starts.searchsorted(tokens)
        shared, new = np.zeros((len(starts) - 1, len(_GAPS) + 1), int), np.zeros(len(lines) - 1)
        _compare_lines(word, starts, lines, np.full((len(corpus.words), 2), -1), shared, new)
        of_lines = np.where(np.diff(lines) > 1, _lines(word, starts, lines, shared), np.nan)
        texts = joined(corpus.words.strings.take(word), tokens[:-1], np.diff(tokens), " ")
        compressed = [len(zlib.compress(one)) / len(one) for one in texts.cast("binary").tolist()]
        echoes = [_share_apart(word[gap:] == word[:-gap], tokens, gap) for gap in (1, 2)]
        table[:, has_words] = [*of_lines, new, compressed, *echoes]
    return dict(zip(STRUCTURE, table, strict=True))


def _without_empty(bounds: Ints) -> Ints:
    return bounds[np.diff(bounds, prepend=-1) > 0]


def _share(flags: Array, starts: Ints, ends: Ints) -> Array:
    sums = offsets(flags)
    counts = np.where(ends > starts, ends - starts, np.nan)
    return np.asarray((sums.take(ends, mode="clip") - sums.take(starts, mode="clip")) / counts)


def _share_apart(flags: Array, bounds: Ints, gap: int) -> Array:
    """Each flag tells of one line or word, and of the one that comes `gap` later."""
    return _share(flags, bounds[:-1], bounds[1:] - gap)


def _lines(word: Ints, starts: Ints, bounds: Ints, shared: Ints) -> list[Array]:
    """`starts` has each line's first token, and `bounds` each song's first line."""
    firsts, ends, counts = bounds[:-1], bounds[1:], np.diff(bounds)
    song = np.arange(len(counts)).repeat(counts)
    keys = line_keys(word, starts) ^ song << 1
    _, first_use, which = np.unique(keys, return_index=True, return_inverse=True)
    is_new, uses = first_use[which] == np.arange(len(song)), np.bincount(which)[which]
    distinct = np.bincount(song, is_new)
    found = [distinct, distinct / counts, np.maximum.reduceat(uses, firsts)]
    found += [_share(uses == 2, firsts, ends), _share(uses > 3, firsts, ends)]
    lengths = np.sort(song << 32 | np.diff(starts)) & 0xFFFF_FFFF
    found += [lengths[firsts + counts * tenths // 10] for tenths in (1, 5, 9)]
    for part in _QUARTERS:
        found.append(_share(is_new, firsts + counts * (part - 1) // 4, firsts + counts * part // 4))
    for gap in _GAPS:
        both = shared[gap:, gap]
        is_alike = both / (shared[gap:, 0] + shared[:-gap, 0] - both) > _ALIKE
        edges = (edge[gap:] == edge[:-gap] for edge in (word[starts[1:] - 1], word[starts[:-1]]))
        found += [_share_apart(flags, bounds, gap) for flags in (is_alike, *edges)]
    return found


@kernel
def _compare_lines(
    word: Ints, starts: Ints, bounds: Ints, seen: Ints, shared: Ints, new: Array
) -> None:
    """Count the distinct words of each song, and of each line in common with one so far back.

    `seen` has each word's latest line, and a bit for that and for each line before that has it.
    """
    for song in range(len(new)):
        for line in range(bounds[song], bounds[song + 1]):
            for own in word[starts[line] : starts[line + 1]]:
                back, is_new = line - seen[own, 0], seen[own, 0] < bounds[song]
                if not back:
                    continue
                recent = 1 if is_new or back > len(_GAPS) else seen[own, 1] << back & 0xFF | 1
                for gap in range(len(_GAPS) + 1):
                    shared[line, gap] += recent >> gap & 1
                seen[own, 0], seen[own, 1] = line, recent
                new[song] += is_new
