"""The words that a text is judged by: no chants or repeats, as songs are full of those."""

from typing import NamedTuple

import numpy as np

from ....runtime.hash_tables import emptied, new_table, was_seen
from ....runtime.kernel import Flags, Ints, inlined, kernel, step, unsigned
from ...text.tokens.corpus import Tokens
from .hashing import SEED, chained

# What lies before a word. After `GAP`, the word that stood before it was left out.
NOTHING, GAP, BREAK = range(3)
_LONG_LINE = 16  # words; a longer one may be several lines run together
_REPEATED_RUN = 8  # words


class NewWords(NamedTuple):
    word: Ints  # its index among the corpus's distinct words
    before: Ints  # per word; then `BREAK`
    song_start: Ints  # per song, its first word; then the total
    longest: int  # No song has more words.


def new_words(tokens: Tokens, is_skipped: Flags) -> NewWords:
    """`is_skipped` tells which of the distinct words never count."""
    count, bounds = len(tokens.word), tokens.line_start[tokens.song_start]
    longest = int((bounds[1:] - bounds[:-1]).max(initial=0))
    word, before = np.empty(count, np.int32), np.empty(count + 1, np.int8)
    new = NewWords(word, before, np.zeros(len(bounds), np.int32), longest)
    _select(tokens, is_skipped, new_table(longest), np.empty(longest, np.bool_), new)
    return new


@kernel
def _select(tokens: Tokens, is_skipped: Flags, room: Ints, is_repeat: Flags, new: NewWords) -> None:
    count, starts = 0, tokens.line_start
    for song in range(len(new.song_start) - 1):
        first, last = tokens.song_start[song], tokens.song_start[song + 1]
        seen = room[: emptied(room, starts[last] - starts[first])]
        for line in range(first, last):
            word = tokens.word[unsigned(starts[line]) : unsigned(starts[line + 1])]
            end, key = _append(word, is_skipped, is_repeat[:0], new, count)
            is_old = not len(word) or was_seen(seen, key)
            if len(word) > _LONG_LINE and not is_old:
                _mark_runs(word, is_skipped, seen, is_repeat, new, count)
                end, _ = _append(word, is_skipped, is_repeat, new, count)
            count += (end - count) * (not is_old)
        new.song_start[song + 1] = count
    new.before[count] = BREAK


@inlined
def _append(
    word: Ints, is_skipped: Flags, is_repeat: Flags, new: NewWords, count: int
) -> tuple[int, int]:
    """Write a line's words after the first `count`. Return the new count, and a hash of them."""
    key, before = SEED, BREAK
    for at in range(len(word)):
        own = unsigned(word[at])
        if is_skipped[own] or (len(is_repeat) and is_repeat[at]):
            before = max(before, GAP)
        else:
            new.word[unsigned(count)], new.before[unsigned(count)] = own, before
            count, before, key = count + 1, NOTHING, chained(key, own)
    return count, key


@step
def _mark_runs(
    word: Ints, is_skipped: Flags, seen: Ints, is_repeat: Flags, new: NewWords, count: int
) -> None:
    """The words after the first `count` are overwritten."""
    for at in range(len(word)):
        is_repeat[at] = False
    for at in range(len(word) - _REPEATED_RUN + 1):
        _, key = _append(word[at : at + _REPEATED_RUN], is_skipped, is_repeat[:0], new, count)
        if was_seen(seen, key):
            for repeated in range(at, at + _REPEATED_RUN):
                is_repeat[repeated] = True
