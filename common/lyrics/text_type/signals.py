"""The figures by which a text's type is judged. Only its word scores depend on a language."""

from typing import NamedTuple

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, inlined, kernel, signed, step, unsigned
from ...runtime.lanes import LANES, load, spread, store
from ..text.tokens.corpus import Corpus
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
_CLAUSES_BACK = 4  # in which an echo is sought
_SLOTS = 1 << 13  # of the tables that remember a song's words and phrases by their hashes
# Bits of a place. Its number of words stands above them.
_CAPITAL, _BRIEF_WORD, _NUMBER, _SHORT, _STOP, _COMMA, _ENDS_LINE = range(_WORDS_SHIFT := 7)


class Texts(NamedTuple):
    """Songs as runs of pieces."""

    pieces: Pieces
    piece: Ints  # per place, its row in `pieces`
    ends_line: Flags  # per place
    song_start: Ints  # per song, its first place; then the total


class _Room(NamedTuple):
    layout: Ints  # per shape, the bits of a place
    uses: Ints  # per row of the words' weights
    latest: Ints  # the last place of each word and ending
    phrases: Ints  # and of each pair and run, with its last word above that
    per_place: Ints  # three rows, for one song at a time


def to_texts(corpus: Corpus) -> Texts:
    """The corpus must have only the line breaks that were typed."""
    ends_line = np.zeros(len(corpus.pieces) + 1, np.bool_)
    ends_line[corpus.line_pieces[1:] - 1] = True
    piece = np.asarray(corpus.pieces.indices)
    return Texts(describe_pieces(corpus.pieces.dictionary), piece, ends_line, corpus.song_pieces)


def signals(texts: Texts, rows: Ints, weights: Floats) -> Floats:
    """A row per song. `rows` gives each piece's row in the words' `weights`, or -1."""
    sizes = texts.song_start[1:] - texts.song_start[:-1]
    room = _Room(
        np.empty(len(texts.pieces.counts), np.int32), np.zeros(len(weights) + 1, np.int32),
        np.full((2, _SLOTS), -1, np.int32), np.full((2, _SLOTS), -1, np.int64),
        np.empty((3, sizes.max(initial=0) + _CLAUSES_BACK), np.int32),
    )  # fmt: skip
    found = np.empty((len(sizes), _COUNTS + 2))
    _describe(texts, rows, weights, room, np.empty(_COUNTS, np.float32), found)
    return found


@kernel
def _describe(
    texts: Texts, rows: Ints, weights: Floats, room: _Room, total: Floats, found: Floats
) -> None:
    for shape in range(len(room.layout)):
        room.layout[shape] = _layout_of(texts.pieces.counts[shape])
    for song in range(len(found)):
        first, end, own = texts.song_start[song], texts.song_start[song + 1], found[song]
        piece = texts.piece[first:end]
        _count_clauses(texts.pieces, piece, texts.ends_line[first:end], room, total)
        _count_lines(room.per_place[0], room.per_place[1], len(piece), total)
        _count_repeats(texts.pieces, piece, first, room.latest, room.phrases, total)
        total[_KNOWN], for_list, for_prose = _weigh(piece, rows, weights, room)
        words, lines = max(float(total[pi.WORDS]), 1.0), max(float(total[_LINES]), 1.0)
        for column in range(pi.LETTERS, _CLAUSES):
            among = words if column < _LINES_CAPITAL else lines + 2
            own[column - 1] = np.sqrt(total[column] / among)
        own[-5] = np.sqrt(total[_CLAUSE_ECHOES] / (max(float(total[_CLAUSES]), 1.0) + 2))
        own[-4], own[-3] = np.sqrt(min(lines - 1, 4) / 4), np.log(words)
        own[-2], own[-1] = for_list / np.sqrt(words), for_prose / np.sqrt(words)


@inlined
def _layout_of(own: Floats) -> int:
    bits = int(own[pi.CAPITAL]) << _CAPITAL | int(own[pi.LETTERS] < 4) << _BRIEF_WORD
    bits |= int(own[pi.NUMBER]) << _NUMBER | int(own[pi.SHORT]) << _SHORT
    bits |= int(own[pi.PERIODS] + own[pi.EXCLAMATIONS] > 0) << _STOP
    return bits | int(own[pi.COMMAS] > 0) << _COMMA | int(own[pi.WORDS]) << _WORDS_SHIFT


@step
def _count_clauses(
    pieces: Pieces, piece: Ints, ends_line: Flags, room: _Room, total: Floats
) -> None:
    """Also sum the pieces' own columns, and note each place's bits and its line's words so far."""
    assert pieces.counts.shape[1] == LANES
    layout, in_line, endings = room.per_place[0], room.per_place[1], room.per_place[2]
    sums, clauses = spread(np.float32(0)), _CLAUSES_BACK
    clause = sentence = line = long_clauses = long_sentences = layout[0] = 0
    for at in range(len(piece)):
        shape = unsigned(pieces.shape[unsigned(piece[at])])
        bits = layout[at + 1] = room.layout[shape] | ends_line[at] << _ENDS_LINE
        sums, words = sums + load(pieces.counts[shape]), bits >> _WORDS_SHIFT
        clause, sentence, line = clause + words, sentence + words, line + words
        long_clauses += words & _CLAUSE - clause >> 63
        long_sentences += words & _SENTENCE - sentence >> 63
        in_line[at], endings[unsigned(clauses)] = line, piece[at]
        ends_clause = bits & (1 << _STOP | 1 << _COMMA | 1 << _ENDS_LINE) != 0
        clauses, clause = clauses + ends_clause, clause * (not ends_clause)
        sentence, line = sentence * (~bits >> _STOP & 1), line * (~bits >> _ENDS_LINE & 1)
    store(total, sums)
    total[_IN_LONG_CLAUSES], total[_IN_LONG_SENTENCES] = long_clauses, long_sentences
    total[_CLAUSES] = clauses - _CLAUSES_BACK
    for at in range(clauses):
        endings[at] = pieces.ending[unsigned(endings[at])] if at >= _CLAUSES_BACK else 0
    echoes = 0
    for at in range(clauses - _CLAUSES_BACK):
        own, is_echo = endings[np.uint64(at + _CLAUSES_BACK)], False
        for back in range(_CLAUSES_BACK):
            is_echo |= endings[np.uint64(at + back)] == own
        echoes += is_echo & (own > 0)
    total[_CLAUSE_ECHOES] = echoes


@step
def _count_lines(layout: Ints, in_line: Ints, places: int, total: Floats) -> None:
    sentences = capitals = openers = first_capitals = first_numbers = long = 0
    lines = stops = commas = short = brief = 0
    for at in range(places):
        bits, stopped = layout[np.uint64(at + 1)], layout[at] >> _STOP & 1
        words, ends = bits >> _WORDS_SHIFT, bits >> _ENDS_LINE & 1
        opens = in_line[at] == words
        inside = bits >> _CAPITAL & (not opens)
        sentences, capitals = sentences + (inside & stopped), capitals + (inside & ~stopped)
        openers += inside & ~stopped & bits >> _BRIEF_WORD
        first_capitals += bits >> _CAPITAL & opens
        first_numbers += bits >> _NUMBER & opens
        long += words * (in_line[at] > _LINE)
        lines, brief = lines + ends, brief + (ends & (in_line[at] <= _BRIEF))
        stops, commas = stops + (ends & bits >> _STOP), commas + (ends & bits >> _COMMA)
        short += ends & bits >> _SHORT
    total[_SENTENCES], total[_CAPITALS_INSIDE] = sentences, capitals
    total[_OPENERS_INSIDE], total[_IN_LONG_LINES], total[_LINES] = openers, long, lines
    total[_LINES_CAPITAL], total[_LINES_NUMBER] = first_capitals, first_numbers
    total[_LINES_STOPPED], total[_LINES_COMMA] = stops, commas
    total[_LINES_SHORT_END], total[_LINES_BRIEF] = short, brief


@step
def _count_repeats(
    pieces: Pieces, piece: Ints, first: int, latest: Ints, phrases: Ints, total: Floats
) -> None:
    """Places are numbered through all songs, and this song's start at `first`."""
    assert latest.shape[1] == _SLOTS and phrases.shape[1] == _SLOTS
    recent = echoes = 0
    for at in range(len(piece)):
        own, place = unsigned(piece[at]), first + at
        if pieces.word[own]:
            one, ending = _slot(pieces.word[own]), _slot(pieces.ending[own])
            is_recent = latest[0, one] >= max(place - _RECENTLY, first)
            recent += is_recent
            echoes += (latest[1, ending] >= max(place - _NEAR, first)) > is_recent
            latest[0, one] = latest[1, ending] = place
    last = pair_before = last_pair = pairs = runs = 0
    for at in range(len(piece)):
        word = pieces.word[unsigned(piece[at])]
        if word:
            pair = word * 31 + last
            two, four = _slot(pair), _slot(pair * 31**2 + pair_before)
            # Two phrases may share a slot by chance, so their last words must agree too.
            start = np.int64(np.uint64(word) << np.uint64(32)) | first
            pairs += signed(np.uint64(phrases[0, two]) - np.uint64(start) < np.uint64(at))
            runs += signed(np.uint64(phrases[1, four]) - np.uint64(start) < np.uint64(at))
            phrases[0, two] = phrases[1, four] = start + at
            pair_before = last_pair + 0
            last, last_pair = word, pair
    total[_RECENT], total[_ECHOES] = recent, echoes
    total[_REPEATED_PAIRS], total[_REPEATED_RUNS] = pairs, runs


@inlined
def _slot(key: int) -> np.uint64:
    # Unsigned, as the compiler takes signed numbers not to overflow.
    mixed = np.uint64(key) * np.uint64(0x5851_F42D_4C95_7F2D)
    return mixed >> np.uint64(40) & np.uint64(_SLOTS - 1)


@step
def _weigh(piece: Ints, rows: Ints, weights: Floats, room: _Room) -> tuple[int, float, float]:
    """How many words are known, and the sums of their weights, each times the root of its uses."""
    assert weights.shape[1] == 2
    uses, used, distinct = room.uses, room.per_place[0], 0
    uses[0] = 1  # Unknown words are counted there, and so are never listed.
    for one in piece:
        row = used[unsigned(distinct)] = rows[unsigned(one)]
        before = uses[unsigned(row + 1)]
        uses[unsigned(row + 1)], distinct = before + 1, distinct + (before == 0)
    for_list = for_prose = 0.0
    for row in used[:distinct]:
        root, uses[unsigned(row + 1)] = np.sqrt(uses[unsigned(row + 1)] + 0.0), 0
        for_list += weights[unsigned(row), 0] * root
        for_prose += weights[unsigned(row), 1] * root
    return len(piece) + 1 - uses[0], for_list, for_prose
