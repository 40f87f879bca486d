"""The figures by which a text's type is judged. Only its word scores depend on a language."""

from typing import NamedTuple

import numpy as np

from ...runtime.arrow import to_numpy
from ...runtime.kernel import Flags, Floats, Ints, inlined, kernel, step
from ..text.corpus import Corpus
from . import pieces as pi
from .pieces import Pieces, describe_pieces

# Counts that depend on a piece's neighbours. They follow the pieces' own columns.
(
    _SENTENCES,  # a stop inside a line, and then a capital
    _CAPITALS_INSIDE,  # with no stop or line break before
    _OPENERS_INSIDE,  # short words among those: lines run together, rather than names or nouns
    _IN_LONG_CLAUSES,  # words past a clause's tenth
    _IN_LONG_SENTENCES,
    _IN_LONG_LINES,
    _RECENT,  # the word stood shortly before
    _REPEATED_PAIRS,
    _REPEATED_RUNS,  # of four words
    _ECHOES,  # another word shortly before ends alike
    _KNOWN,
    _LINES,
    _LINES_CAPITAL,  # that start with one
    _LINES_NUMBER,
    _LINES_STOPPED,  # that end with a stop
    _LINES_COMMA,
    _LINES_SHORT_END,  # that end with a short word, as wrapped prose does
    _LINES_BRIEF,
    _CLAUSES,
    _CLAUSE_ECHOES,  # a clause ends as one of the four before it does
    _COUNTS,
) = range(pi.COLUMNS, pi.COLUMNS + 21)
_CLAUSE, _SENTENCE, _LINE, _BRIEF, _NEAR, _RECENTLY = 10, 16, 22, 3, 12, 40  # words
_SLOTS = 1 << 13  # of the tables that remember a song's words and phrases by their hashes


class Texts(NamedTuple):
    """Songs as runs of pieces."""

    pieces: Pieces
    piece: Ints  # per place, its row in `pieces`
    ends_line: Flags  # per place
    song_start: Ints  # per song, its first place; then the total


def to_texts(corpus: Corpus, unbroken: Flags) -> Texts:
    """The songs that are `unbroken` count as one line, wherever cleaning has cut them."""
    ends_line = np.zeros(len(corpus.pieces) + 1, np.bool_)
    lined = np.repeat(~unbroken, np.diff(corpus.tokens.song_start))
    ends_line[corpus.line_pieces[1:][lined] - 1] = ends_line[corpus.song_pieces[1:] - 1] = True
    piece = to_numpy(corpus.pieces.indices)
    return Texts(describe_pieces(corpus.pieces.dictionary), piece, ends_line, corpus.song_pieces)


def signals(texts: Texts, rows: Ints, weights: Floats) -> Floats:
    """A row per song. `rows` gives each piece's row in the words' `weights`, or -1."""
    songs = len(texts.song_start) - 1
    counts, scores = np.zeros((songs, _COUNTS), np.int32), np.zeros((songs, weights.shape[1]))
    uses, latest = np.zeros((2, len(weights) + 1), np.int32), np.full((4, _SLOTS, 2), -1, np.int32)
    _count(texts, rows, weights, uses, latest, counts, scores)
    words, lines, clauses = (np.maximum(counts[:, [at]], 1) for at in (pi.WORDS, _LINES, _CLAUSES))
    shares = [
        counts[:, pi.LETTERS : _LINES_CAPITAL] / words,
        counts[:, _LINES_CAPITAL:_CLAUSES] / (lines + 2),
        counts[:, [_CLAUSE_ECHOES]] / (clauses + 2),
        np.minimum(lines - 1, 4) / 4,
    ]
    return np.hstack([np.sqrt(np.hstack(shares)), np.log(words), scores / np.sqrt(words)])


@kernel
def _count(
    texts: Texts, rows: Ints, weights: Floats, room: Ints, latest: Ints,
    counts: Ints, scores: Floats,
) -> None:  # fmt: skip
    """Per song, the counts; and the sums of its words' weights, each times the root of its uses."""
    uses, used = room[0], room[1]
    for song in range(len(counts)):
        first, end = texts.song_start[song], texts.song_start[song + 1]
        _count_layout(texts, first, end, counts[song])
        _count_repeats(texts, first, end, latest, counts[song])
        distinct = 0
        for at in range(first, end):
            row = rows[texts.piece[at]]
            if row >= 0:
                counts[song, _KNOWN] += 1
                used[distinct] = row
                distinct += uses[row] == 0
                uses[row] += 1
        for index in range(distinct):
            root = np.sqrt(uses[used[index]])
            for column in range(weights.shape[1]):
                scores[song, column] += weights[used[index], column] * root
            uses[used[index]] = 0


@step
def _count_layout(texts: Texts, first: int, end: int, total: Ints) -> None:
    """Lines, sentences and clauses."""
    own = texts.pieces.counts
    clause = sentence = line = clause_endings = 0
    stopped = False
    for at in range(first, end):
        piece = texts.piece[at]
        for column in range(pi.COLUMNS):
            total[column] += own[piece, column]
        if line == 0:
            total[_LINES_CAPITAL] += own[piece, pi.CAPITAL]
            total[_LINES_NUMBER] += own[piece, pi.NUMBER]
        else:
            total[_SENTENCES if stopped else _CAPITALS_INSIDE] += own[piece, pi.CAPITAL]
            total[_OPENERS_INSIDE] += (own[piece, pi.CAPITAL] > stopped) * (
                own[piece, pi.LETTERS] < 4
            )
        words = own[piece, pi.WORDS]
        clause, sentence, line = clause + words, sentence + words, line + words
        total[_IN_LONG_CLAUSES] += words * (clause > _CLAUSE)
        total[_IN_LONG_SENTENCES] += words * (sentence > _SENTENCE)
        total[_IN_LONG_LINES] += words * (line > _LINE)
        stopped = own[piece, pi.PERIODS] + own[piece, pi.EXCLAMATIONS] > 0
        if stopped or texts.ends_line[at] or own[piece, pi.COMMAS]:
            ending = texts.pieces.ending[piece]
            total[_CLAUSE_ECHOES] += _is_among(ending, clause_endings)
            total[_CLAUSES] += 1
            clause, clause_endings = 0, clause_endings << 16 | ending
            sentence *= not stopped
        if texts.ends_line[at]:
            total[_LINES] += 1
            total[_LINES_STOPPED] += stopped
            total[_LINES_COMMA] += own[piece, pi.COMMAS] > 0
            total[_LINES_SHORT_END] += own[piece, pi.SHORT]
            total[_LINES_BRIEF] += line <= _BRIEF
            line = 0


@inlined
def _is_among(ending: int, last_four: int) -> bool:
    found = False
    for shift in range(0, 64, 16):
        found |= last_four >> shift & 0xFFFF == ending
    return found and ending > 0


@step
def _count_repeats(texts: Texts, first: int, end: int, latest: Ints, total: Ints) -> None:
    """`latest` holds the last place of each word, pair, run and ending, and the word there."""
    a = b = c = recent = echoes = pairs = runs = 0
    for at in range(first, end):
        word = texts.pieces.word[texts.piece[at]]
        if word == 0:
            continue
        pair, low = word * 31 + a, np.int32(word)
        one, two, four = _slot(word), _slot(pair), _slot((pair * 31 + b) * 31 + c)
        ending = _slot(texts.pieces.ending[texts.piece[at]] + 0)
        is_recent = latest[0, one, 0] >= max(at - _RECENTLY, first)
        recent += is_recent
        echoes += (latest[3, ending, 0] >= max(at - _NEAR, first)) > is_recent
        # Two phrases may share a slot by chance, so their last words must agree too.
        pairs += (latest[1, two, 0] >= first) & (latest[1, two, 1] == low)
        runs += (latest[2, four, 0] >= first) & (latest[2, four, 1] == low)
        latest[0, one, 0] = latest[1, two, 0] = latest[2, four, 0] = latest[3, ending, 0] = at
        latest[1, two, 1] = latest[2, four, 1] = low
        a, b, c = word, a, b
    total[_RECENT], total[_ECHOES] = recent, echoes
    total[_REPEATED_PAIRS], total[_REPEATED_RUNS] = pairs, runs


@inlined
def _slot(key: int) -> int:
    # Unsigned, as the compiler takes signed numbers not to overflow.
    return int(np.int64(np.uint64(key) * np.uint64(0x5851_F42D_4C95_7F2D))) >> 40 & _SLOTS - 1
