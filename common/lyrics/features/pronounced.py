"""The songs of a batch that are in one language, as that language pronounces them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...runtime.arrays import Array
from ...runtime.attributes import cached_property
from ...runtime.kernel import Flags, Ints
from ..languages.language import Language
from ..languages.lexicon.lexicon import Entries
from ..languages.phonology.phonemes import BETWEEN_VARIANTS
from ..languages.running_syllables import Verse, to_verse
from ..rhyme.masking import Masked, mask
from ..text.tokens.corpus import Corpus

if TYPE_CHECKING:
    from ..metre.scansion import Scansion
    from ..rhyme.detectors.detector import RhymeDetector


@dataclass
class Pronounced:
    language: Language
    corpus: Corpus  # It may hold other languages' songs too, whose values mean nothing.
    songs: Flags  # those of the corpus that are in the language
    places: Ints  # where they are in the batch
    pauses: Callable[[], Ints]  # per token, as in `Form.pauses`; only rhymes need them
    listed: Array | None = None  # the words' entries, if the lexicon has been searched already

    @cached_property
    def is_used(self) -> Flags:
        """Which of the corpus's distinct words its songs in the language have."""
        return self.corpus.words_in(self.songs)

    @cached_property
    def entries(self) -> Entries:
        lexicon, words = self.language.lexicon(), self.corpus.words
        listed = lexicon.listed(words) if self.listed is None else self.listed
        return lexicon.completed(words, listed, self.is_used)

    @cached_property
    def verse(self) -> Verse:
        return to_verse(self.corpus, self.entries, self.language)

    @cached_property
    def masked(self) -> Masked:
        return mask(self.verse, self.language)

    @cached_property
    def searched(self) -> Verse:
        """Rhymes are sought within a few lines, so only songs without line breaks are cut."""
        from ..form.lines.restore import IN_UNLINED
        from ..rhyme.pauses import cut_at_pauses

        return cut_at_pauses(self.masked, self.pauses() == IN_UNLINED)

    @cached_property
    def detector(self) -> "RhymeDetector":
        """The language's own."""
        from ..rhyme.detectors.detector import detector_for

        return detector_for(self.searched, self.songs, self.language, self.corpus.words)

    @cached_property
    def scansion(self) -> "Scansion":
        from ..metre.scansion import scan

        settled = None
        if self.language.prosody.homographs:
            from .one_reading import stresses_by_rhyme

            settled = stresses_by_rhyme(self.masked, self.detector)
        return scan(self.verse, self.songs, self.language.prosody, settled=settled)

    def sounds(self) -> list[bytes]:
        """Each distinct word's usual pronunciation."""
        rows, listed, guessed = self.entries
        sounds, spans = listed.tobytes() + guessed.tobytes(), rows[["start", "end"]].tolist()
        return [sounds[start:end].partition(BETWEEN_VARIANTS)[0] for start, end in spans]

    def phonemes(self) -> list[tuple[str, ...]]:
        return [tuple(self.language.phonemes.decode(one).split()) for one in self.sounds()]
