"""The features that a token has on its own, laid out so that a block of pairs is read at once."""

from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Floats, Ints, inlined, step, unsigned
from ....runtime.lanes import COLUMNS, aligned, transpose
from ...languages import syllables as sy
from ...languages.phonology.rhyme_weights import PhonemeScores
from ...languages.running_syllables import Verse
from ..alignment import PAIR_COLUMNS, ROW_A, ROW_B, A, B, either, line_positions
from .network import BLOCK

# Columns of a token's row. Its columns `sy.AHEAD` and `sy.BACK` hold the sounds beside the word.
(
    TOKEN,
    TRAITS,
    FREQUENCY,
    LETTERS,
    WORD_BEFORE,  # or -1, for the first word of a line
    WORD_AFTER,
    LINE,
    LINE_SIZE,  # in syllables, as are the next two
    LINE_END,
    TO_END,
    LAST_VOWEL,  # of its line
) = range(11)
_BESIDE = 2  # syllables


class PairTables(NamedTuple):
    tokens: Ints  # rows that `describe_tokens` wrote
    sounds: Ints  # its room for the `sound_of` each running syllable, with `_BESIDE` more each side
    odds: Floats  # a 0, then the table of vowels' log-odds, then that of consonants'
    vowels: int  # the size of their table
    consonants: int
    rows: Ints  # for each column of a pair, the rows to gather
    block: Ints  # those rows transposed, so that one vector holds one feature of all the pairs


def new_pair_tables(verse: Verse, odds: PhonemeScores, tokens: int) -> PairTables:
    """With space for so many tokens at a time."""
    return PairTables(
        aligned(tokens, COLUMNS).view(np.int32),
        np.empty(len(verse.running) + 2 * _BESIDE, np.int16),
        np.concatenate([np.zeros(1, np.float32), odds.vowels.ravel(), odds.consonants.ravel()]),
        len(odds.vowels),
        len(odds.consonants),
        np.empty((PAIR_COLUMNS, BLOCK), np.int32),
        aligned(PAIR_COLUMNS, COLUMNS, BLOCK).view(np.int32),
    )


@step
def describe_tokens(verse: Verse, first: int, end: int, sounds: Ints, rows: Ints) -> None:
    """Write a row for each token. Branches are avoided, as the ends of lines would mispredict."""
    assert rows.shape[1] == verse.syllables.shape[1] == COLUMNS
    low, high = verse.position[first], verse.position[end]
    for at in range(max(low - _BESIDE, 0), min(high + _BESIDE, len(verse.running))):
        row = verse.running[unsigned(at)]
        sounds[unsigned(at + _BESIDE)] = sy.sound_of(verse.syllables[unsigned(row)])
    for index in range(end - first):
        _describe_token(verse, first + index, sounds, rows[index])


@inlined
def _describe_token(verse: Verse, token: int, sounds: Ints, row: Ints) -> None:
    own = unsigned(token)
    word, line = verse.words[unsigned(verse.word[own])], verse.line[own]
    follows, goes_on = token > verse.line_start[unsigned(line)], token + 1 < verse.end[own]
    before = either(follows, verse.word[unsigned(token - follows)], -1)
    after = either(goes_on, verse.word[unsigned(token + goes_on)], -1)
    start, end = line_positions(verse, token)
    at, beyond = verse.position[own], verse.position[unsigned(token + 1)]
    last = verse.syllables[unsigned(verse.running[unsigned(max(end - 1, 0))]), sy.VOWEL]
    ahead = _two_sounds(sounds, beyond, beyond + 1, end - beyond)
    back = _two_sounds(sounds, at - 1, at - 2, at - start)
    traits, frequency, letters = word[sy.TRAITS], word[sy.FREQUENCY], word[sy.LETTERS]
    # All is read before anything is written, or the compiler would read it again.
    row[TRAITS], row[FREQUENCY], row[LETTERS] = traits, frequency, letters
    row[TOKEN], row[LINE], row[WORD_BEFORE], row[WORD_AFTER] = token, line, before, after
    row[LINE_SIZE], row[LINE_END], row[TO_END] = end - start, end, end - beyond
    row[LAST_VOWEL], row[sy.AHEAD], row[sy.BACK] = last, ahead, back


@inlined
def _two_sounds(sounds: Ints, nearer: int, further: int, in_line: int) -> int:
    """The sounds at two places, the nearer in the low bits, as far as the line has syllables."""
    both = int(sounds[unsigned(nearer + _BESIDE)])
    both |= int(sounds[unsigned(further + _BESIDE)]) << sy.SOUND_BITS
    return both & (1 << sy.SOUND_BITS * min(in_line, _BESIDE)) - 1


@step
def gather_block(verse: Verse, tables: PairTables, pairs: Ints, first: int) -> None:
    """Fill `tables.block`, padded with the last pair. `tables.tokens` starts at token `first`."""
    rows = tables.rows
    assert rows.shape[1] == BLOCK and pairs.shape[1] == PAIR_COLUMNS
    for lane in range(BLOCK):
        pair = pairs[unsigned(min(lane, len(pairs) - 1))]
        rows[A, lane], rows[B, lane] = pair[A] - first, pair[B] - first
        rows[ROW_A, lane], rows[ROW_B, lane] = pair[ROW_A], pair[ROW_B]
    for column in range(len(rows)):
        transpose(
            tables.tokens if column <= B else verse.syllables, rows[column], tables.block[column]
        )
