"""Counts a song's rhymes by length and by place."""

from typing import NamedTuple

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, inlined, kernel, unsigned
from ..languages.phonology.rhyme_weights import PhonemeScores
from ..languages.running_syllables import Verse
from ..rhyme.alignment import A, B, syllable_score
from ..rhyme.spans import (
    FIRST_A,
    FIRST_B,
    LAST_A,
    LAST_B,
    LENGTH,
    PERFECT,
    START_A,
    START_B,
    token_at,
)

# What `count_rhymes` adds up for each song.
(
    RHYMED_SYLLABLES, RHYMES, PERFECT_RHYMES, OF_ONE, OF_TWO, OF_THREE, OF_FOUR, OF_MORE,
    END_PAIRS, GROWING, SHRINKING, EVEN, END_SCORE, END_SYLLABLE_SCORE,
    INTERNALS, LINKS, BRIDGES, COMPOUNDS, CHAINS,
) = range(COUNTED := 19)  # fmt: skip
_EVEN_WITHIN_PERCENT = 15
_OPENING_WORDS = 2
# What is known of the token on which a rhyme's later part ends.
_INTERNAL, _BRIDGE, _CHAINED = 1, 2, 4


class Tally(NamedTuple):
    """Where `count_rhymes` works, and adds up. It may be called for some songs at a time."""

    counts: Floats  # a row per song
    rhymed: Flags  # per syllable
    roles: Ints  # per token
    # A part that echoes several earlier ones is one rhyme: the longest, and of those the nearest.
    chosen: Ints  # per token, that rhyme's index plus one
    lines: Ints  # per line, the columns below


_AT_END, _INTERNALS, _OPENS_ON_LINK = range(3)  # The first is a rhyme's index plus one.


def new_tally(verse: Verse) -> Tally:
    return Tally(
        np.zeros((len(verse.song_start) - 1, COUNTED)),
        np.zeros(len(verse.running), np.bool_),
        np.zeros(len(verse.word), np.int8),
        np.zeros(len(verse.word), np.int32),
        np.zeros((len(verse.starts_stanza), 3), np.int32),
    )


def count_rhymes(
    verse: Verse, odds: PhonemeScores, links: Ints, rhymes: Ints, tally: Tally
) -> None:
    """Add all the links and rhymes of some songs, each ordered by their later word."""
    _count_songs(verse, odds, links, rhymes, tally, np.zeros(len(rhymes), np.int32))


@kernel
def _count_songs(
    verse: Verse, odds: PhonemeScores, links: Ints, rhymes: Ints, tally: Tally, sizes: Ints
) -> None:
    assert rhymes.shape[1] == PERFECT + 1
    link = last = 0
    for song in range(len(tally.counts)):
        count, first, end = tally.counts[song], last, verse.line_start[verse.song_start[song + 1]]
        while link < len(links) and links[link, B] < end:
            a, b, link = links[link, A], links[link, B], link + 1
            if a + 1 == b and verse.line[a] == verse.line[b]:
                count[CHAINS] += _takes_role(tally, b, _CHAINED) and not tally.roles[a] & _CHAINED
        while last < len(rhymes) and rhymes[last, FIRST_B] < end:
            sizes[last] = _mark_syllables(verse, rhymes[last], tally.rhymed, count)
            _place(verse, rhymes, last, tally, sizes, count)
            last += 1
        for index in range(first, last):
            rhyme = rhymes[index]
            b = unsigned(rhyme[LAST_B])
            is_chosen = tally.chosen[b] == index + 1
            count[RHYMES] += is_chosen
            count[PERFECT_RHYMES] += is_chosen & rhyme[PERFECT]
            count[unsigned(min(OF_ONE + sizes[index] - 1, OF_MORE))] += is_chosen
            if tally.lines[unsigned(verse.line[b]), _AT_END] == index + 1:
                _count_end_pair(verse, odds, rhyme, count)


@inlined
def _takes_role(tally: Tally, token: int, role: int) -> bool:
    """Give a token a role, and return whether that is new."""
    had = tally.roles[unsigned(token)]
    tally.roles[unsigned(token)] = had | role
    return bool(had & role == 0)


@inlined
def _is_repeat(verse: Verse, rhyme: Ints, offset: int) -> bool:
    """Whether a syllable of a rhyme only repeats a word, which counts in no feature."""
    a = token_at(verse, rhyme[START_A] + offset, rhyme[FIRST_A])
    return bool(
        verse.word[a] == verse.word[token_at(verse, rhyme[START_B] + offset, rhyme[FIRST_B])]
    )


@inlined
def _ends_line(verse: Verse, token: int) -> bool:
    """Whether a token is the last of its line, a closing aside apart."""
    return bool(token + 1 == verse.end[unsigned(token)])


@inlined
def _ends_both_lines(verse: Verse, a: int, b: int) -> bool:
    """Whether two tokens end their lines, but for repeated words: `do it`, `through it`."""
    for _ in range(4):
        if _ends_line(verse, a) or _ends_line(verse, b):
            return _ends_line(verse, a) and _ends_line(verse, b)
        a, b = a + 1, b + 1
        if verse.word[a] != verse.word[b]:
            break
    return False


@inlined
def _mark_syllables(verse: Verse, rhyme: Ints, rhymed: Flags, count: Floats) -> int:
    """Count those of a rhyme's syllables that are newly rhymed, and return its size."""
    size = new = 0
    for offset in range(rhyme[LENGTH]):
        if not _is_repeat(verse, rhyme, offset):
            for at in (unsigned(rhyme[START_A] + offset), unsigned(rhyme[START_B] + offset)):
                new, rhymed[at] = new + (not rhymed[at]), True
            size += 1
    count[RHYMED_SYLLABLES] += new
    return size


@inlined
def _place(
    verse: Verse, rhymes: Ints, index: int, tally: Tally, sizes: Ints, count: Floats
) -> None:
    """Give the token on which a rhyme ends its role, and count that."""
    a, b = rhymes[index, LAST_A], rhymes[index, LAST_B]
    rival = tally.chosen[b] - 1
    if rival < 0 or (sizes[index] << 32 | a) > (sizes[rival] << 32 | rhymes[rival, LAST_A]):
        tally.chosen[b] = index + 1
    line, apart = tally.lines[unsigned(verse.line[b])], verse.line[b] - verse.line[a]
    if apart == 0:
        is_new = _takes_role(tally, b, _INTERNAL)
        line[_INTERNALS] += is_new
        count[INTERNALS] += is_new
        count[COMPOUNDS] += is_new & (line[_INTERNALS] == 2)
    elif _ends_both_lines(verse, a, b):
        if not line[_AT_END] or a > rhymes[line[_AT_END] - 1, LAST_A]:
            line[_AT_END] = index + 1
    elif apart == 1 and not _ends_line(verse, b):
        if not _ends_line(verse, a):
            count[BRIDGES] += _takes_role(tally, b, _BRIDGE)
        elif rhymes[index, FIRST_B] - verse.line_start[verse.line[b]] < _OPENING_WORDS:
            count[LINKS] += not line[_OPENS_ON_LINK]
            line[_OPENS_ON_LINK] = 1


@inlined
def _count_end_pair(verse: Verse, odds: PhonemeScores, rhyme: Ints, count: Floats) -> None:
    """Add two lines that rhyme at their ends: how their lengths and their sounds compare."""
    starts, position = verse.line_start, verse.position
    line_a, line_b = verse.line[rhyme[FIRST_A]], verse.line[rhyme[FIRST_B]]
    first = position[starts[line_a + 1]] - position[starts[line_a]]
    growth = position[starts[line_b + 1]] - position[starts[line_b]] - first
    is_even = 100 * abs(growth) <= _EVEN_WITHIN_PERCENT * first
    count[EVEN if is_even else GROWING if growth > 0 else SHRINKING] += 1
    score, size = 0.0, 0
    for offset in range(rhyme[LENGTH]):
        if not _is_repeat(verse, rhyme, offset):
            a, b = verse.running[rhyme[START_A] + offset], verse.running[rhyme[START_B] + offset]
            score, size = score + syllable_score(verse.syllables, odds, a, b), size + 1
    count[END_PAIRS] += 1
    count[END_SCORE] += score
    count[END_SYLLABLE_SCORE] += score / size
