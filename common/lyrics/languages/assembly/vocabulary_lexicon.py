"""The lexicon of a `Vocabulary`. A word that it lacks is English, a number, or left to rules."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...text.lazy import lazy
from ...text.tokens.masks import unmasked
from ...text.tokens.roman import DIGITS
from ...text.tokens.words import SIGNS, is_figure
from ..lexicon.file_format import NAME, cached_arrays
from ..lexicon.lexicon import KNOWN, Guess, Guessed, Lexicon, Trait, Word
from ..phonology.inventory import Inventory
from ..phonology.phonemes import BETWEEN_VARIANTS
from .english_words import EnglishLoans
from .initials import Speller
from .numbers import NumberReader
from .vocabulary import STRETCH, Vocabulary

_LONGEST_GUESSED = 200
_ENGLISH_SIGN = lazy(r"[a-z]*(?:[$@][a-z]|[a-z]\$|[a-z]&[a-z])[a-z$']*")  # ca$h, r&b
_ENGLISH_INITIALS = lazy(r"[a-z](?:\.[a-z])+(?:\.?'s)?")  # if the language has no names for these
_UNLISTED, _VOUCHED = int(~KNOWN), int(Trait.VOUCHED)
_NO_SOUND = Word([], Trait.FOREIGN | Trait.GUESSED)


class VocabularyLexicon(Lexicon):
    def __init__(self, package: Path, code: str, phonemes: Inventory, own: Vocabulary) -> None:
        super().__init__(cached_arrays(package / NAME), lambda *_: Guess([]))
        self._own, self._letters = own, frozenset(own.letters + "'")
        self._loans = EnglishLoans(phonemes, own.english)
        self._numbers = NumberReader(code, own.numbers, own.signs, own.plural)
        self._speller = Speller(phonemes, own.initials)
        self._may_be_own = re.compile(own.may_be_own).fullmatch

    def pronunciations(self, word: str) -> list[bytes]:
        return self._listed(word) or self._words_for([word])[0].variants

    def guess_anew(self, words: Sequence[str]) -> list[Guessed]:
        return [
            (BETWEEN_VARIANTS.join(variants), traits, zipf, 0)
            for variants, traits, zipf, *_ in self._words_for(words)
        ]

    def _words_for(self, words: Sequence[str]) -> list[Word]:
        plain = [self._plain(word[-_LONGEST_GUESSED:]) for word in words]
        found: dict[str, Word | None] = dict(self._elided(plain))
        rest = [word for word in plain if word not in found]
        listed = (self.listed(rest)["end"] > 0).tolist()
        for word, is_listed, english in zip(rest, listed, self._loans.listed(rest), strict=True):
            found[word] = (
                ((is_listed or STRETCH.search(word)) and self._respelled(word, is_listed))
                or self._initials(word, english)
                or english
                or self._unusual(word)
            )
        unlisted = (word for word, is_listed in zip(rest, listed, strict=True) if not is_listed)
        shared = {word for word in unlisted if word and self._may_be_own(word)}
        if own := [word for word, entry in found.items() if not entry or word in shared]:
            spellings = STRETCH.sub(r"\1", "\n".join(own)).split("\n")
            for word, guess in zip(own, self._own.pronounce(spellings, self._find), strict=True):
                entry = found[word]
                found[word] = _with_reading(entry, guess) if entry else self._as_word(word, guess)
        return [found[word] or _NO_SOUND for word in plain]

    def _elided(self, words: Sequence[str]) -> Iterator[tuple[str, Word]]:
        """`l'amour`, `l'game` and `l'93` are said and classed as their last parts are."""
        if not (elided := self._own.elided):
            return
        split = [(word, *elided(word)) for word in words if "'" in word]
        if not (split := [one for one in split if one[1] and not self._entry(one[0])]):
            return
        entries, sounds = self.listed([last for *_, last in split]).tolist(), self._sounds.data
        lacking = [one[2] for one, entry in zip(split, entries, strict=True) if not entry[1]]
        guessed = iter(self._words_for(lacking) if lacking else ())
        for (word, before, _), (start, end, _, traits, zipf, *_) in zip(
            split, entries, strict=True
        ):
            if end:
                variants = bytes(sounds[start:end]).split(BETWEEN_VARIANTS)
                traits = traits & _UNLISTED | _VOUCHED
            else:
                variants, traits, zipf, *_ = next(guessed)
            yield word, Word([before + one for one in variants], traits, zipf)

    def _find(self, word: str) -> list[bytes]:
        """For the language's pronouncer, which must not build a word from initials."""
        variants = self._listed(word)
        return [] if variants and self._speller.initials(word) else variants

    def _plain(self, word: str) -> str:
        """Without the accents that the language does not write, and the stars of `f**k`."""
        if self._letters.issuperset(word) or word[0] in DIGITS:
            return word
        word = self._unmasked(word) if "*" in word else word
        letters = "".join(
            letter if letter in self._letters else unicodedata.normalize("NFKD", letter).lower()
            for letter in word.replace("*", "")
        )
        return "".join(x for x in letters if x in self._letters or not unicodedata.combining(x))

    def _unmasked(self, word: str) -> str:
        """An English swear word, or the commonest listed word with a letter for the star."""
        if english := unmasked(word):
            return english
        fillings = [word.replace("*", letter) for letter in self._own.letters]
        zipf = self.listed(fillings)["zipf"]
        return fillings[zipf.argmax()] if zipf.any() else word

    def _respelled(self, word: str, is_listed: bool) -> Word | None:
        """A listed word, perhaps with a letter drawn out."""
        drawn_out = [r"\1", r"\1\1"] if STRETCH.search(word) else []
        for spelling in [word] * is_listed + [STRETCH.sub(kept, word) for kept in drawn_out]:
            if variants := self._listed(spelling):
                return self._as_word(word, Guess(variants, spelling))
        return None

    def _initials(self, word: str, english: Word | None) -> Word | None:
        """Initials that English has too may be said in either way."""
        if not (sounds := self._speller.initials(word)):
            return None
        if not english:
            return Word([sounds], Trait.GUESSED)
        return english._replace(variants=list(dict.fromkeys([sounds, *english.variants])))

    def _as_word(self, word: str, guess: Guess) -> Word:
        if not guess.variants:
            return _NO_SOUND
        traits = self._own.traits(word, guess.variants)
        if entry := guess.spelling_of and self._entry(guess.spelling_of):
            return Word(guess.variants, traits | entry[3] & _UNLISTED | _VOUCHED, entry[4])
        return Word(guess.variants, traits | Trait.GUESSED)

    def _unusual(self, word: str) -> Word | None:
        """None for a word that is left to the language's pronouncer."""
        if scat := self._loans.scat(word):
            return scat
        if word.strip("'") and self._letters.issuperset(word):
            return self._loans.drawn_out(word) if STRETCH.search(word) else None
        if _ENGLISH_SIGN.fullmatch(word) or _ENGLISH_INITIALS.fullmatch(word):
            return self._loans.guessed(word)
        if word and word in SIGNS:
            return self._sign(word)
        if (said := self._numbers.say(word)) == [word]:
            return self._loans.guessed(word) if word.isascii() else _NO_SOUND
        sounds = b"".join(b"".join(self.pronunciations(one)[:1]) for one in said)
        if word and is_figure(word):
            return Word([sounds] if sounds else [], Trait.NUMBER | Trait.COMMON)
        return Word([sounds], Trait.GUESSED) if sounds else _NO_SOUND

    def _sign(self, sign: str) -> Word:
        """Alone, `&` is as weak as the word for it."""
        said = self._words_for(self._numbers.say(sign))
        if len(said) == 1:
            return said[0]
        sounds = b"".join(one.variants[0] for one in said)
        return Word([sounds] if sounds else [], Trait.NUMBER | Trait.COMMON)


def _with_reading(entry: Word, guess: Guess) -> Word:
    return entry._replace(variants=list(dict.fromkeys([*entry.variants, *guess.variants[:1]])))
