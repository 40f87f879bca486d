"""Many songs as arrays of interned words: the form that the kernels read."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...runtime.kernel import Flags, Ints, kernel
from .cleaning import Lyrics
from .context import PUNCTUATION, reread_pieces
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
    words: list[str]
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
        return _sum_between(per_word.astype(np.int32), self.tokens.word, self.song_tokens)

    def words_in(self, songs: Flags) -> Flags:
        """Which of the distinct words occur in the chosen songs."""
        used = np.zeros(len(self.words), np.bool_)
        used[self.tokens.word[np.repeat(songs, np.diff(self.song_tokens))]] = True
        return used

    def pauses(self, line_opening: str) -> Ints:
        """Per token, the signs that a line ends after it, for songs without line breaks.

        A stop or a comma counts 1, and a next piece that matches `line_opening` counts 2.
        """
        pauses = np.zeros(len(self.tokens.word), np.int8)
        if (np.diff(self.tokens.song_start) == 1).any():
            ids = self.pieces.indices.to_numpy()
            stops, opens = (
                np.asarray(pc.match_substring_regex(self.pieces.dictionary, pattern), np.int8)[ids]
                for pattern in (r"[,.!?;:)\"]$", line_opening)
            )
            opens[self.song_pieces[self.song_pieces < len(ids)]] = 0  # No song sees the next.
            stops[:-1] += 2 * opens[1:]
            sizes = self.piece_words[ids]
            pauses[sizes.cumsum()[sizes > 0] - 1] = stops[sizes > 0]
        return pauses


@kernel
def _sum_between(values: Ints, indices: Ints, bounds: Ints) -> Ints:
    sums = np.zeros(len(bounds) - 1, np.int32)
    for part in range(len(sums)):
        total = 0
        for index in indices[bounds[part] : bounds[part + 1]]:
            total += values[index]
        sums[part] = total
    return sums


def offsets(counts: Sequence[int] | Ints | Flags) -> Ints:
    starts = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=starts[1:], dtype=np.int32)
    return starts


def intern(songs: Sequence[Lyrics]) -> Corpus:
    song_start = offsets([len(song.lines) for song in songs])
    lines = pa.array(list(chain.from_iterable(song.lines for song in songs)), pa.string())
    split = pc.split_pattern(lines, " ")
    line_pieces = split.offsets.to_numpy()
    pieces = reread_pieces(split.values.dictionary_encode(), line_pieces)
    piece_ids = pieces.indices.to_numpy()

    words, first_word, counts = _words_in(pieces.dictionary)
    word, piece, line, line_start, aside_start = _lay_out(
        piece_ids, line_pieces, _closing_asides(lines), first_word, counts
    )
    starts_stanza = np.zeros(len(lines), np.bool_)
    firsts = zip(song_start.tolist(), songs, strict=False)
    starts_stanza[[first + start for first, song in firsts for start in song.stanza_starts]] = True
    layout = piece, line, line_start, aside_start, starts_stanza, song_start
    tokens = Tokens(words.indices.to_numpy()[word], *layout)
    return Corpus(words.dictionary.to_pylist(), tokens, pieces, counts, line_pieces)


def _words_in(pieces: pa.Array) -> tuple[pa.DictionaryArray, Ints, Ints]:
    """The words of some distinct pieces; and per piece, which is its first and how many it has."""
    # Most pieces are one plain word in punctuation. Only the others are tokenised in Python.
    trimmed = pc.ascii_trim(pc.utf8_lower(pieces), PUNCTUATION)
    is_plain = np.asarray(pc.match_substring_regex(trimmed, _PLAIN_WORD))
    others = list(map(words_of, pieces.filter(~is_plain).to_pylist()))
    first, counts = np.arange(len(pieces), dtype=np.int32), np.ones(len(pieces), np.int32)
    counts[~is_plain] = list(map(len, others))
    first[np.argsort(~is_plain, kind="stable")] = offsets(
        np.r_[counts[is_plain], counts[~is_plain]]
    )[:-1]
    words = [trimmed.filter(is_plain), pa.array(list(chain.from_iterable(others)), pa.string())]
    return pa.concat_arrays(words).dictionary_encode(), first, counts


@kernel
def _lay_out(
    pieces: Ints, line_pieces: Ints, asides: Ints, first_word: Ints, counts: Ints
) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    total = 0
    for one in pieces:
        total += counts[one]
    word, piece, line = (
        np.empty(total, np.int32),
        np.empty(total, np.int32),
        np.empty(total, np.int32),
    )
    line_start, aside_start = np.zeros(len(asides) + 1, np.int32), np.empty(len(asides), np.int32)
    token = 0
    for number in range(len(asides)):
        first, end, aside = line_pieces[number], line_pieces[number + 1], 0
        for at in range(first, end):
            aside = token if at == end - asides[number] else aside
            for offset in range(counts[pieces[at]]):
                word[token], piece[token] = first_word[pieces[at]] + offset, at - first
                line[token] = number
                token += 1
        aside_start[number] = aside if aside > line_start[number] else token
        line_start[number + 1] = token
    return word, piece, line, line_start, aside_start


def _closing_asides(lines: pa.Array) -> Ints:
    """Per line, how many of its last pieces are in parentheses."""
    pieces = np.zeros(len(lines), np.int32)
    closed = pc.indices_nonzero(pc.ends_with(pc.utf8_rtrim(lines, '.,!?;"'), ")"))
    asides = pc.extract_regex(lines.take(closed), r"(?P<aside>(?: \([^()]*\)[.,!?;\"]*)+)$")
    spaces = pc.count_substring(pc.struct_field(asides, "aside"), " ")
    pieces[closed.to_numpy()] = spaces.fill_null(0).to_numpy()
    return pieces
