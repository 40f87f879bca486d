"""Many songs as arrays of interned words: the form that the kernels read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ....runtime.kernel import Flags, Ints, kernel, unsigned
from ..songs import Lyrics, Songs, packed
from ..songs import offsets as offsets
from ..utf8 import WordList
from .context import reread_pieces, with_plain_dots
from .piece_words import words_of_pieces
from .splitting import cut_at_spaces, split


class Tokens(NamedTuple):
    """Lines and tokens are numbered through all songs. Offset arrays end with the total."""

    word: Ints  # per token, its index among the distinct words
    piece: Ints  # per token, its index in `line.split()`
    line: Ints  # per token
    line_start: Ints  # per line, its first token
    aside_start: Ints  # per line, the first token of the `(yeah)` that closes it, or its end
    starts_stanza: Flags  # per line
    song_start: Ints  # per song, its first line


class Corpus(NamedTuple):
    words: WordList
    tokens: Tokens
    pieces: pa.DictionaryArray  # the runs of characters between spaces
    piece_words: Ints  # per distinct piece, how many words it holds
    line_pieces: Ints  # per line, its first piece; then the total

    @property
    def song_pieces(self) -> Ints:
        return self.line_pieces[self.tokens.song_start]

    @property
    def song_tokens(self) -> Ints:
        """Each song's first token, and the total."""
        return self.tokens.line_start[self.tokens.song_start]

    def sum_by_song(self, per_word: Ints | Flags) -> Ints:
        return _sum_between(per_word, self.tokens.word, self.song_tokens)

    def words_in(self, songs: Flags) -> Flags:
        """Which of the distinct words occur in the chosen songs."""
        used = np.zeros(len(self.words), np.bool_)
        _mark(self.tokens.word, self.song_tokens, songs, used)
        return used


def _sum_between(values: Ints | Flags, indices: Ints, bounds: Ints) -> Ints:
    sums = np.empty(len(bounds) - 1, np.int32)
    _add_up(values.astype(np.int32, copy=False), indices, bounds, sums)
    return sums


@kernel
def _add_up(values: Ints, indices: Ints, bounds: Ints, sums: Ints) -> None:
    for part in range(len(sums)):
        total = 0
        for at in range(bounds[part], bounds[part + 1]):
            total += values[unsigned(indices[unsigned(at)])]
        sums[part] = total


@kernel
def _mark(indices: Ints, bounds: Ints, chosen: Flags, used: Flags) -> None:
    for part in range(len(chosen)):
        for at in range(bounds[part], bounds[part + 1] if chosen[part] else 0):
            used[unsigned(indices[unsigned(at)])] = True


def intern(songs: Sequence[Lyrics]) -> Corpus:
    songs = packed(songs)
    written, line_pieces, asides = split(songs.lines)
    pieces = reread_pieces(written, line_pieces)
    piece_ids = np.asarray(pieces.indices)
    words, first_word, counts = words_of_pieces(pieces.dictionary)
    word = np.empty(_sum_between(counts, piece_ids, line_pieces[[0, -1]])[0], np.int32)
    _list_words(
        piece_ids, np.asarray(words.indices), first_word, counts, np.empty_like(counts), word
    )
    tokens = _tokens(word, songs, piece_ids, counts, line_pieces, asides)
    pieces = with_plain_dots(pieces, len(written.dictionary))
    return Corpus(WordList.of(words.dictionary), tokens, pieces, counts, line_pieces)


def with_lines_of(songs: Songs, corpus: Corpus) -> Corpus:
    """For songs that have the corpus's pieces in other lines. Nothing is interned again."""
    _, line_pieces, asides = cut_at_spaces(songs.lines)
    assert line_pieces[-1] == len(corpus.pieces)
    ids = np.asarray(corpus.pieces.indices)
    tokens = _tokens(corpus.tokens.word, songs, ids, corpus.piece_words, line_pieces, asides)
    return corpus._replace(tokens=tokens, line_pieces=line_pieces)


def _tokens(
    word: Ints, songs: Songs, pieces: Ints, counts: Ints, line_pieces: Ints, asides: Ints
) -> Tokens:
    tokens = Tokens(
        word, np.empty_like(word), np.empty_like(word), np.zeros_like(line_pieces),
        np.empty_like(asides), songs.starts_stanza, songs.song_start,
    )  # fmt: skip
    _lay_out(pieces, line_pieces, asides, counts, tokens)
    return tokens


@kernel
def _list_words(
    pieces: Ints, words: Ints, first_word: Ints, counts: Ints, sole: Ints, tokens: Ints
) -> None:
    for piece in range(len(counts)):  # Nearly all hold one word, which then takes one look-up.
        sole[piece] = words[first_word[piece]] if counts[piece] == 1 else -1
    token = 0
    for piece in pieces:
        if sole[unsigned(piece)] >= 0:
            tokens[np.uint64(token)], token = sole[unsigned(piece)], token + 1
            continue
        for word in range(first_word[piece], first_word[piece] + counts[piece]):
            tokens[token], token = words[word], token + 1


@kernel
def _lay_out(pieces: Ints, line_pieces: Ints, asides: Ints, counts: Ints, tokens: Tokens) -> None:
    token, piece_of, line_of = 0, tokens.piece, tokens.line
    for line in range(len(asides)):
        first, end = int(line_pieces[line]), int(line_pieces[line + 1])
        for at in range(first, end):
            last = token + counts[unsigned(pieces[np.uint64(at)])]
            while token < last:
                piece_of[np.uint64(token)], line_of[np.uint64(token)] = at - first, line
                token += 1
        tokens.line_start[line + 1] = aside = token
        for at in range(end - asides[line], end):
            aside -= counts[pieces[at]]
        tokens.aside_start[line] = aside if aside > tokens.line_start[line] else token
