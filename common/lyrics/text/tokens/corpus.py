"""Many songs as arrays of interned words: the form that the kernels read."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....runtime.kernel import Flags, Ints, kernel
from ..songs import Lyrics, Songs, packed
from ..songs import offsets as offsets
from ..utf8 import WordList, matching
from .context import PUNCTUATION, reread_pieces, with_plain_dots
from .splitting import count_pieces, split
from .words import words_of

_LETTERS = "[a-zß-öø-ÿа-яё]+"
_PLAIN_WORD = f"^{_LETTERS}(?:'{_LETTERS})*$"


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
    _add_up(values.astype(np.int32), indices, bounds, sums)
    return sums


@kernel
def _add_up(values: Ints, indices: Ints, bounds: Ints, sums: Ints) -> None:
    for part in range(len(sums)):
        total = 0
        for at in range(bounds[part], bounds[part + 1]):
            total += values[np.uint32(indices[np.uint32(at)])]
        sums[part] = total


@kernel
def _mark(indices: Ints, bounds: Ints, chosen: Flags, used: Flags) -> None:
    for part in range(len(chosen)):
        for at in range(bounds[part], bounds[part + 1] if chosen[part] else 0):
            used[indices[at]] = True


def intern(songs: Sequence[Lyrics]) -> Corpus:
    songs = packed(songs)
    written, line_pieces, asides = split(songs.lines)
    pieces = reread_pieces(written, line_pieces)
    piece_ids = np.asarray(pieces.indices)
    words, first_word, counts = _words_in(pieces.dictionary)
    word = np.empty(_sum_between(counts, piece_ids, line_pieces).sum(), np.int32)
    _list_words(piece_ids, np.asarray(words.indices), first_word, counts, word)
    tokens = _tokens(word, songs, piece_ids, counts, line_pieces, asides)
    pieces = with_plain_dots(pieces, len(written.dictionary))
    return Corpus(WordList.of(words.dictionary), tokens, pieces, counts, line_pieces)


def with_lines_of(songs: Songs, corpus: Corpus) -> Corpus:
    """For songs that have the corpus's pieces in other lines. Nothing is interned again."""
    line_pieces, asides = count_pieces(songs.lines)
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


def _words_in(pieces: pa.Array) -> tuple[pa.DictionaryArray, Ints, Ints]:
    """The words of some distinct pieces; and per piece, which is its first and how many it has."""
    # Most pieces are one plain word in punctuation. Only the others are tokenised in Python.
    trimmed = pc.ascii_trim(pc.utf8_lower(pieces), PUNCTUATION)
    is_plain = np.asarray(pc.ascii_is_alpha(trimmed)).copy()
    is_plain[~is_plain] = matching(trimmed.filter(~is_plain), _PLAIN_WORD)
    others = list(map(words_of, pieces.filter(~is_plain).to_pylist()))
    counts = np.ones(len(pieces), np.int32)
    counts[~is_plain] = list(map(len, others))
    first = offsets(is_plain)[:-1]
    first[~is_plain] = len(pieces) - len(others) + offsets(counts[~is_plain])[:-1]
    rest = pa.array(chain.from_iterable(others), pa.string())
    words = [trimmed.filter(is_plain), rest]
    return pa.concat_arrays(words).dictionary_encode(), first, counts


@kernel
def _list_words(pieces: Ints, words: Ints, first_word: Ints, counts: Ints, tokens: Ints) -> None:
    token = 0
    for piece in pieces:
        word = int(first_word[piece])
        last = word + counts[piece]
        while word < last:
            tokens[token] = words[word]
            token, word = token + 1, word + 1


@kernel
def _lay_out(pieces: Ints, line_pieces: Ints, asides: Ints, counts: Ints, tokens: Tokens) -> None:
    token = 0
    for line in range(len(asides)):
        first, end, aside = line_pieces[line], line_pieces[line + 1], 0
        for at in range(first, end):
            aside = token if at == end - asides[line] else aside
            last = token + counts[pieces[at]]
            while token < last:
                tokens.piece[token], tokens.line[token] = at - first, line
                token += 1
        tokens.line_start[line + 1] = token
        tokens.aside_start[line] = aside if aside > tokens.line_start[line] else token
