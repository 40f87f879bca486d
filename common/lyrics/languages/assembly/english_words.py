"""English words inside a song of another language, said with that language's sounds."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from ...text.lazy import lazy
from ..english import ENGLISH
from ..english.ipa import SYMBOLS
from ..english.word_lists import SCAT
from ..lexicon.lexicon import Trait, Word
from ..phonology import articulation as ar
from ..phonology.inventory import Inventory
from .vocabulary import SURELY_ENGLISH

_KEPT = Trait.FUNCTION | Trait.VOCABLE | Trait.COMMON | Trait.CHANTED | Trait.CLITIC
_SAME_DIPHTHONG = 0.45
# Outside America, the vowel of `rock` is an o.
_ROUNDED = bytes.maketrans(*map(ENGLISH.phonemes.encode, ("AA0 AA1 AA2", "AO0 AO1 AO2")))
_REPEATED = lazy(r"(.)\1+")


class EnglishLoans:
    def __init__(self, phonemes: Inventory, given: Mapping[str, str]) -> None:
        self._sounds, nearest = {}, cache(partial(_nearest, phonemes=phonemes))
        for name, code in ENGLISH.phonemes.codes.items():
            said = given.get(name, given.get(name.rstrip("012")))
            names = nearest(SYMBOLS[code]) if said is None else said.split()
            stressed = (one + name[-1] * (one in phonemes.vowels) for one in names)
            self._sounds[code] = phonemes.encode(" ".join(stressed))

    def listed(self, words: Sequence[str]) -> list[Word | None]:
        """An entry for each of the words that is usual in English."""
        entries = ENGLISH.lexicon().listed(words)
        return [
            Word(self._said(word), traits & _KEPT | Trait.VOUCHED, zipf)
            if zipf >= SURELY_ENGLISH or traits & Trait.VOCABLE
            else None
            for word, (traits, zipf) in zip(
                words, entries[["traits", "zipf"]].tolist(), strict=True
            )
        ]

    def drawn_out(self, word: str) -> Word | None:
        """As `yeaaah` and `ooooh` are."""
        spellings = [_REPEATED.sub(kept, word) for kept in (r"\1", r"\1\1")]
        return next(filter(None, self.listed(spellings)), None)

    def scat(self, word: str) -> Word | None:
        """A word that is nothing but vocables: `lalalala`."""
        is_scat = SCAT.fullmatch(word)
        return Word(self._said(word), Trait.VOCABLE | Trait.COMMON) if is_scat else None

    def guessed(self, word: str) -> Word:
        return self.drawn_out(word) or Word(self._said(word), Trait.GUESSED)

    def _said(self, word: str) -> list[bytes]:
        variants = ENGLISH.lexicon().pronunciations(word)
        if "o" in word and "a" not in word:
            variants = [sounds.translate(_ROUNDED) for sounds in variants]
        return list(dict.fromkeys(b"".join(map(self._sounds.__getitem__, v)) for v in variants))


def _nearest(symbol: str, phonemes: Inventory) -> list[str]:
    """A diphthong that the language lacks becomes a vowel and a glide, and `ɝ` a vowel and r."""
    if symbol in "ɝɚ":
        return [phonemes.nearest("ɜ"), phonemes.nearest("ɹ")]
    sound, nearest = ar.articulation(symbol), phonemes.nearest(symbol)
    if ar.distance(symbol, nearest) <= _SAME_DIPHTHONG or not isinstance(sound, ar.Vowel):
        return [nearest]
    glide = {"ɪ": "j", "ʊ": "w"}.get(sound.glide, "")
    return [phonemes.nearest(symbol[0]), *[glide] * (glide in phonemes.codes)]
