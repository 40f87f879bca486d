"""The songs that a feature group is given. Each shared step runs once, when a group first asks."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from ...runtime.attributes import cached_property
from ...runtime.kernel import Flags, Ints
from ..form.songs import Form
from ..languages.language import Language
from ..languages.lexicon import frequency_lists
from ..languages.lexicon.segmenting import segmented
from ..text.songs import Songs, ranges
from ..text.tokens.corpus import Corpus, intern
from .options import Options
from .pronounced import Pronounced


class Batch:
    """Iterating over it gives each `Song`. Our own groups read its arrays, which is quicker."""

    def __init__(
        self,
        form: Form,
        options: Options,
        groups: Collection[str],
        segment_as: list[str] | None = None,
    ) -> None:
        """`segment_as` gives the songs' languages, by which their lines are cut into words."""
        self.form, self.options, self.groups = form, options, groups
        self._segment_as = segment_as

    def __len__(self) -> int:
        return len(self.form)

    def __iter__(self) -> Iterator["Song"]:
        return (Song(self, number) for number in range(len(self)))

    @property
    def songs(self) -> Songs:
        return self.form.songs

    @cached_property
    def corpus(self) -> Corpus:
        if self._segment_as is None:
            return self.form.corpus
        return intern(list(map(segmented, self.songs, self._segment_as)))

    @cached_property
    def sizes(self) -> Ints:
        """Each song's number of tokens."""
        return np.diff(self.corpus.song_tokens)

    @cached_property
    def languages(self) -> list[str | None]:
        """Each song's code, or None if nothing is sung."""
        codes = self._segment_as or self.form.languages
        return [code if size else None for code, size in zip(codes, self.sizes, strict=True)]

    @cached_property
    def by_language(self) -> dict[str, Flags]:
        codes = np.array([code or "" for code in self.languages])
        return {code: codes == code for code in dict.fromkeys(self.languages) if code}

    @cached_property
    def has_words(self) -> Flags:
        """False also for a script without spaces, unless it has been cut into words."""
        flags = np.zeros(len(self), np.bool_)
        for code, chosen in self.by_language.items():
            flags |= chosen & frequency_lists.has_words(code, self.options.cjk)
        return flags

    @cached_property
    def pronounced(self) -> list[Pronounced]:
        """One for each of the songs' languages that has a lexicon."""
        # No part may refer to the batch: a cycle would keep its arrays until a garbage collection.
        parts, form = [], self.form
        for code, chosen in self.by_language.items():
            if not (language := self.form.language(code)):
                continue
            places = np.flatnonzero(chosen)
            if 2 * len(places) < len(self):
                parts.append(self.pronounced_apart(language, places))
            else:
                whole, listed = lambda: form.pauses, form.listed(language)
                parts.append(Pronounced(language, self.corpus, chosen, places, whole, listed))
        return parts

    def pronounced_apart(self, language: Language, places: Ints) -> Pronounced:
        """A few songs by themselves, so that they do not pay for the words of the others."""
        corpus, every = intern(self.songs.take(places)), np.ones(len(places), np.bool_)
        pauses = partial(_pauses_of, self.form, self.corpus.song_tokens, places)
        return Pronounced(language, corpus, every, places, pauses)

    @cached_property
    def repeated(self) -> Flags:
        """Which of the corpus's tokens are inside a phrase that their song has used before."""
        from .diversity import repeated_tokens  # Only the vocabulary needs it.

        return repeated_tokens(self.corpus.tokens)

    @cached_property
    def has_syllables(self) -> Flags:
        flags = np.zeros(len(self), np.bool_)
        for part in self.pronounced:
            flags[part.places] = np.diff(part.verse.position[part.corpus.song_tokens])[part.songs]
        return flags

    def per_language(
        self, compute: Callable[[Pronounced, Options], Mapping[str, Any]], names: Sequence[str]
    ) -> dict[str, Any]:
        """Join the named columns of each language. Other songs, and columns left out, are empty.

        `compute` gives floats or an Arrow array, with a value for every song of the part's corpus.
        """
        columns: dict[str, Any] = dict(
            zip(names, np.full((len(names), len(self)), np.nan), strict=True)
        )
        pieces: dict[str, list[tuple[Pronounced, pa.Array]]] = {}
        for part in self.pronounced:
            for name, values in compute(part, self.options).items():
                if len(part.places) == len(self):  # All are in one language.
                    columns[name] = values if isinstance(values, pa.Array) else values.astype(float)
                elif isinstance(values, pa.Array):
                    pieces.setdefault(name, []).append((part, values))
                else:
                    columns[name][part.places] = values[part.songs]
        for name, own in pieces.items():
            rows, start = np.full(len(self), -1), 0
            for part, values in own:
                rows[part.places], start = start + np.flatnonzero(part.songs), start + len(values)
            joined = pa.concat_arrays([values for _, values in own])
            columns[name] = joined.take(pa.array(rows, mask=rows < 0))
        return columns

    @cached_property
    def _words(self) -> list[list[list[str]]]:
        return _by_song_and_line(self.corpus, self.corpus.words)

    @cached_property
    def _sounds(self) -> dict[int, list[list[tuple[str, ...]]]]:
        """By the places of the songs that can be pronounced."""
        found = {}
        for part in self.pronounced:
            songs = _by_song_and_line(part.corpus, part.phonemes())
            for place, song in zip(part.places, np.flatnonzero(part.songs), strict=True):
                found[int(place)] = songs[song]
        return found


def _pauses_of(form: Form, song_tokens: Ints, songs: Ints) -> Ints:
    return form.pauses[ranges(song_tokens[songs], np.diff(song_tokens)[songs])]


def _by_song_and_line(corpus: Corpus, per_word: Sequence[Any]) -> list[list[list[Any]]]:
    tokens = list(map(per_word.__getitem__, corpus.tokens.word.tolist()))
    lines = [tokens[start:end] for start, end in pairwise(corpus.tokens.line_start.tolist())]
    return [lines[start:end] for start, end in pairwise(corpus.tokens.song_start.tolist())]


class Song:
    """One song of a batch, in plain Python values. See docs/adding-a-feature.md."""

    def __init__(self, batch: Batch, number: int) -> None:
        self._batch, self._number = batch, number

    @property
    def language(self) -> str | None:
        """An ISO 639 code, or None if nothing is sung."""
        return self._batch.languages[self._number]

    @cached_property
    def lines(self) -> list[str]:
        """The cleaned lines."""
        return list(self._batch.songs[self._number].lines)

    @cached_property
    def words(self) -> list[list[str]]:
        """Each line's words, in lower case."""
        return list(map(list, self._batch._words[self._number]))

    @cached_property
    def sounds(self) -> list[list[tuple[str, ...]]]:
        """Each of `words` as its phonemes; none for a word that cannot be pronounced."""
        if lines := self._batch._sounds.get(self._number):
            return list(map(list, lines))
        return [[()] * len(line) for line in self.words]
