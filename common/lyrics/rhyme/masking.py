"""Takes out of a verse what makes no rhyme: chants, foreign passages and repeats in place."""

from typing import NamedTuple

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, inlined, kernel, step, unsigned
from ..languages import syllables as sy
from ..languages.language import Language
from ..languages.lexicon.lexicon import Trait
from ..languages.running_syllables import Verse

CHANT, FOREIGN = -1, -2
# The `Language.foreignness` that makes a passage foreign: inside a line, and as whole lines.
_FOREIGN_PASSAGE, _FOREIGN_LINES = 6, 4
_SHORTEST_CHANT = 3  # words; `oh no` is speech
_LONGEST_REPEAT = 4  # words
_MAY_BE_CHANTED = Trait.VOCABLE | Trait.CHANTED | Trait.GUESSED


class Masked(NamedTuple):
    verse: Verse  # Lines keep their numbers, and may be empty.
    origin: Ints  # per token of that, the token of the whole verse
    kept_as: Ints  # per token of the whole verse: the one that stands for it, CHANT or FOREIGN


def mask(verse: Verse, language: Language) -> Masked:
    weigh = language.foreignness
    weights = weigh(verse.words) if weigh else np.zeros(len(verse.words))
    kept_as = np.arange(len(verse.word), dtype=np.int32)
    scratch = np.empty(len(kept_as), np.bool_), np.empty_like(verse.position)
    _decide(verse, weights.astype(np.int32), kept_as, *scratch)
    return keep_only(verse, kept_as)


def keep_only(verse: Verse, kept_as: Ints) -> Masked:
    """Keep the tokens that stand for themselves, and renumber `kept_as` to match."""
    before = np.zeros_like(verse.position)
    count = _count_kept(kept_as, before)
    origin, word, line, end = np.empty((4, count), np.int32)
    kept = verse._replace(
        word=word, line=line, line_start=before[verse.line_start],
        end=end, position=np.zeros(count + 1, np.int32), running=np.empty_like(verse.running),
    )  # fmt: skip
    _lay_out(verse, before, kept_as, origin, kept)
    return Masked(kept._replace(running=kept.running[: kept.position[-1]]), origin, kept_as)


def own_language(verse: Verse, kept_as: Ints) -> tuple[Floats, Floats]:
    """Per song, the syllables and the lines that are not foreign. NaN is none, or one line."""
    syllables, lines = np.zeros((2, len(verse.song_start) - 1))
    _count_own(verse, kept_as, syllables, lines)
    lines[np.diff(verse.song_start) == 1] = syllables[syllables == 0] = np.nan
    return syllables, lines


@kernel
def _count_own(verse: Verse, kept_as: Ints, syllables: Floats, lines: Floats) -> None:
    line_start, position = verse.line_start, verse.position
    for song in range(len(lines)):
        first, end = verse.song_start[song], verse.song_start[song + 1]
        low, own = line_start[first], 0
        for index in range(line_start[end] - low):
            at, after = np.uint64(low + index), np.uint64(low + index + 1)
            own += (position[after] - position[at]) * (kept_as[at] != FOREIGN)
        syllables[song] = own
        for line in range(first, end):
            token = line_start[unsigned(line)]
            while token < line_start[unsigned(line + 1)] and kept_as[unsigned(token)] == FOREIGN:
                token += 1
            lines[song] += token < line_start[unsigned(line + 1)]


@kernel
def _decide(verse: Verse, foreignness: Ints, kept_as: Ints, suspects: Flags, scratch: Ints) -> None:
    for song in range(len(verse.song_start) - 1):
        _mark_foreign(verse, foreignness, song, kept_as)
    _mark_suspects(verse, kept_as, suspects)
    done = 0
    for token in range(len(kept_as)):
        if suspects[token] and token >= done:
            line = verse.line[token]
            _mark_chants(verse, line, kept_as)
            _mark_repeats(verse, line, kept_as, scratch)
            done = verse.line_start[line + 1]


@kernel
def _count_kept(kept_as: Ints, before: Ints) -> int:
    """Fill `before` with the kept tokens before each, and return how many are kept."""
    for token in range(len(kept_as)):
        before[token + 1] = before[token] + (kept_as[token] == token)
    return int(before[len(kept_as)])


@kernel
def _lay_out(verse: Verse, before: Ints, kept_as: Ints, origin: Ints, kept: Verse) -> None:
    """Fill the arrays of the masked verse."""
    at = start = 0  # A run of kept syllables is copied at once, from `start` on.
    for token in range(len(kept_as)):
        own, stand_in = unsigned(before[token]), kept_as[token]
        if stand_in == token:
            origin[own], kept.end[own] = token, before[unsigned(verse.end[token])]
            kept.word[own], kept.line[own] = verse.word[token], verse.line[token]
            kept.position[own + 1] = at + verse.position[token + 1] - start
        if stand_in != token or token + 1 == len(kept_as):
            count = verse.position[token + (stand_in == token)] - start
            for syllable in range(count):
                kept.running[np.uint64(at + syllable)] = verse.running[np.uint64(start + syllable)]
            at, start = at + count, verse.position[token + 1]
        if stand_in >= 0:
            kept_as[token] = before[unsigned(stand_in)]


@inlined
def _has(verse: Verse, token: int, traits: int) -> bool:
    return bool(verse.words[unsigned(verse.word[unsigned(token)]), sy.TRAITS] & traits)


@step
def _mark_foreign(verse: Verse, foreignness: Ints, song: int, kept_as: Ints) -> None:
    """Find the runs of words whose foreignness adds up. One borrowed word is no passage."""
    token, end = (
        verse.line_start[verse.song_start[song]],
        verse.line_start[verse.song_start[song + 1]],
    )
    while token < end:
        if _has(verse, token, Trait.FOREIGN):
            kept_as[token] = FOREIGN
        if foreignness[verse.word[token]] <= 0:
            token += 1
            continue
        first = last = ahead = token
        total = best = 0
        while ahead < end and (total > 0 or ahead == first):
            if ahead == first or verse.word[ahead] != verse.word[ahead - 1]:
                total += foreignness[verse.word[ahead]]
            if total > best:
                best, last = total, ahead
            ahead += 1
        if best >= _FOREIGN_LINES:
            # Words that both languages have go with their line.
            start, stop = (
                verse.line_start[verse.line[first]],
                verse.line_start[verse.line[last] + 1],
            )
            while first > start and foreignness[verse.word[first - 1]] >= 0:
                first -= 1
            while last + 1 < stop and foreignness[verse.word[last + 1]] >= 0:
                last += 1
            if best >= _FOREIGN_PASSAGE or (first == start and last + 1 == stop):
                for foreign in range(first, last + 1):
                    kept_as[foreign] = FOREIGN
        token = last + 1


@step
def _mark_suspects(verse: Verse, kept_as: Ints, suspects: Flags) -> None:
    """Mark a token of each line that may lose words. Most have no vocable and no near repeat."""
    word, line = verse.word, verse.line
    for token in range(len(word)):
        suspects[token] = _has(verse, token, Trait.VOCABLE) | (kept_as[token] < 0)
    for apart in range(1, _LONGEST_REPEAT + 1):
        for token in range(len(word) - apart):
            later = np.uint64(token + apart)
            suspects[token] |= (word[token] == word[later]) & (line[token] == line[later])


@inlined
def _is_doubled(verse: Verse, token: int, start: int, end: int) -> bool:
    word = verse.word
    return _has(verse, token, Trait.DOUBLED) and (
        (token > start and word[token - 1] == word[token])
        or (token + 1 < end and word[token + 1] == word[token])
    )


@inlined
def _mark_chants(verse: Verse, line: int, kept_as: Ints) -> None:
    """Vocables go, and so do words like `no` and `be` between them or in a line of nothing else."""
    start, end = verse.line_start[line], verse.line_start[line + 1]
    first, vocable = start, -1  # of the run of words that may be chanted, and its latest vocable
    for token in range(start, end):
        if not _has(verse, token, _MAY_BE_CHANTED):
            first, vocable = token + 1, -1
        elif _has(verse, token, Trait.VOCABLE) or _is_doubled(verse, token, start, end):
            for chanted in range(token if vocable < 0 else vocable, token + 1):
                kept_as[chanted] = CHANT
            vocable = token
    if first == start and vocable >= 0 and end - start >= _SHORTEST_CHANT:
        for token in range(start, end):
            kept_as[token] = CHANT


@inlined
def _mark_repeats(verse: Verse, line: int, kept_as: Ints, later: Ints) -> None:
    """Of words said again at once in a line, keep the last time. `later` is scratch space."""
    count, word = 0, verse.word
    for token in range(verse.line_start[line + 1] - 1, verse.line_start[line] - 1, -1):
        if kept_as[token] < 0:
            continue
        later[count] = token
        count += 1
        for size in range(1, min(_LONGEST_REPEAT, count // 2) + 1):
            same = 0
            while (
                same < size
                and word[later[count - 1 - same]] == word[later[count - 1 - same - size]]
            ):
                same += 1
            # An echo in parentheses does not take the place of the line's end.
            if same == size and verse.end[token] == verse.end[later[count - 2 * size]]:
                for index in range(count - size, count):
                    kept_as[later[index]] = later[index - size]
                count -= size
                break
    for token in range(verse.line_start[line + 1] - 1, verse.line_start[line] - 1, -1):
        if kept_as[token] > token:
            kept_as[token] = kept_as[kept_as[token]]
