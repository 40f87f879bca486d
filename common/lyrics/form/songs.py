"""Turns texts into the one form of a song that every job reads."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pyarrow as pa

from ...runtime.arrays import Array
from ...runtime.attributes import cached_property
from ...runtime.kernel import Flags, Ints
from ..languages.detection.songs import detect_languages
from ..languages.language import Language
from ..languages.registry import DEFAULT, LANGUAGES
from ..text.cleaning import clean
from ..text.labels.run_in import with_run_in_labels
from ..text.songs import GUESSED, Lyrics, Songs, packed
from ..text.tokens.corpus import Corpus, intern, with_lines_of
from .lines.restore import IN_UNLINED, find_pauses, with_guessed_lines
from .lines.spaceless import with_spaced_clauses
from .repeats.writing import with_repeats

if TYPE_CHECKING:
    from .sections.finding import Sections

Texts: TypeAlias = pa.Array | pa.ChunkedArray | Sequence[str]


class Form:
    """A batch of songs as they are sung. Each step runs once, when it is first needed."""

    def __init__(
        self,
        written: Sequence[Lyrics],
        language: str | None = None,
        overrides: Sequence[Language] = (),
    ) -> None:
        """`written` comes from `written_out`. Without a `language`, each song's is detected.

        `overrides` are used in place of the registered languages with their codes.
        """
        self.written = with_spaced_clauses(packed(written))
        self._given, self._overrides = language, overrides
        self._listed: dict[str, Array] = {}

    def __len__(self) -> int:
        return len(self.written)

    @cached_property
    def written_corpus(self) -> Corpus:
        """With only the line breaks that were typed."""
        return intern(self.written)

    @cached_property
    def languages(self) -> list[str]:
        """Each song's code. That of a song without words means nothing."""
        if self._given:
            return [self._given] * len(self)
        likeliest = self.language(DEFAULT.code) or DEFAULT
        listed = self.listed(likeliest)
        return detect_languages(self.written, self.written_corpus, likeliest, listed)

    @cached_property
    def _lined(self) -> tuple[Songs, Ints]:
        return with_guessed_lines(self.written, self.written_corpus, self.languages)

    @property
    def songs(self) -> Songs:
        """With their lines, given or guessed."""
        return self._lined[0]

    @cached_property
    def corpus(self) -> Corpus:
        """Of `songs`. It has the words and tokens of `written_corpus`."""
        if self.songs is self.written:
            return self.written_corpus
        return with_lines_of(self.songs, self.written_corpus)

    @cached_property
    def guessed(self) -> Flags:
        """Which songs have line breaks that were guessed."""
        return np.array([GUESSED in notes for notes in self.songs.notes], np.bool_)

    @cached_property
    def pauses(self) -> Ints:
        """Per token, the kind of pause after it, or 0. Only languages with a lexicon have any."""
        has_lexicon = np.array([code in LANGUAGES for code in self.languages], np.bool_)
        pauses = find_pauses(self.corpus, self.languages, has_lexicon & ~self.guessed)
        pauses[self._lined[1]] = IN_UNLINED
        return pauses

    @cached_property
    def sections(self) -> "Sections":
        """Of `songs`: what their labels say, and else what is inferred."""
        from .sections.finding import find_sections

        return find_sections(self.songs, self.corpus)

    def language(self, code: str) -> Language | None:
        """None for a language without a lexicon."""
        return next((one for one in self._overrides if one.code == code), LANGUAGES.get(code))

    def listed(self, language: Language) -> Array:
        """The lexicon's entry for each of the corpus's distinct words."""
        if language.code not in self._listed:
            self._listed[language.code] = language.lexicon().listed(self.written_corpus.words)
        return self._listed[language.code]


def written_out(texts: Texts, repeats: str = "sung") -> Songs:
    """The steps that need only a song's text: what is left is sung, from its first word on."""
    songs = with_run_in_labels(clean(texts))
    return with_repeats(songs) if repeats == "sung" else songs


def form_of(
    texts: Texts,
    language: str | None = None,
    overrides: Sequence[Language] = (),
    repeats: str = "sung",
) -> Form:
    """A missing text is an empty one."""
    return Form(written_out(texts, repeats), language, overrides)
