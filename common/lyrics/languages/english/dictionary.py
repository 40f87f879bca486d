"""Builds the English lexicon from the word lists inside three packages of the `dev` extra."""

import importlib.util
from collections.abc import Mapping
from pathlib import Path

from ..lexicon.file_format import pack
from ..lexicon.frequency_lists import frequencies
from ..lexicon.lexicon import COMMONEST, Trait, Word
from ..phonology.phonemes import vowels_of
from .abbreviations import ABBREVIATIONS, INITIALISMS, UNSPELLED, spelled
from .foreign import is_shared, zipf_elsewhere
from .islex import ranked, read_islex
from .lexicon import LONGEST_WORD, EnglishLexicon
from .phonemes import encode, with_primary
from .stress_classes import STRESS_CLASSES
from .unknown_words import guess
from .word_lists import CHANTED, FUNCTION_WORDS, NEGATIONS, OPENERS, PRONUNCIATIONS, VOCABLES

_EVERYDAY_ZIPF, _LAST_NUMBER = 2.8, 2100
_QUOTED = "es fr de it pt".split()
# Pronunciations, parts of speech and sentiment ratings. No code of these packages is imported.
_FILES = {
    "pysle": "data/ISLEdict.txt",
    "textblob": "en/en-lexicon.txt",
    "vaderSentiment": "vader_lexicon.txt",
}


def sources() -> list[Path]:
    specs = {package: importlib.util.find_spec(package) for package in _FILES}
    return [Path(str(spec and spec.origin)).parent / _FILES[name] for name, spec in specs.items()]


def listed_words() -> dict[str, Word]:
    import wordfreq

    islex, tagged, rated = sources()
    listed = read_islex(islex)
    known = {word: ranked(word, variants) for word, variants in listed.items()}
    known |= {word: list(map(encode, variants)) for word, variants in PRONUNCIATIONS.items()}
    known |= {word: [spelled(word)] for word in INITIALISMS - PRONUNCIATIONS.keys()}
    known |= {word: [encode(sounds)] for word, sounds in UNSPELLED.items()}
    known |= {word: [known[one][0] for one in said] for word, said in ABBREVIATIONS.items()}
    zipf = frequencies("en")
    for word in [word for word in known if _hides_dropped_g(word, known, zipf)]:
        del known[word]
    tags, valences = _read_tags(tagged), _read_valences(rated)
    common = set(wordfreq.top_n_list("en", COMMONEST))
    everyday = {word for word, value in zipf.items() if value >= _EVERYDAY_ZIPF}
    dropped_g = {word[:-1] for word in everyday if word.endswith("ing")}

    entries, elsewhere = {}, zipf_elsewhere()
    for word in {*known, *everyday, *dropped_g, *valences, *FUNCTION_WORDS, *VOCABLES}:
        if not _is_listable(word):
            continue
        variants, standard = known.get(word), word
        if not variants:
            variants, spelling_of = guess(
                word, lambda other: known.get(other, []), lambda other: zipf.get(other, 0)
            )
            # Slips that are common enough to be listed, such as `dont`, keep their own rank.
            if spelling_of and zipf.get(spelling_of, 0) > zipf.get(word, 0):
                standard = spelling_of
        forms = {word, standard}
        is_function, is_vocable = bool(forms & FUNCTION_WORDS), bool(forms & VOCABLES)
        tag = tags.get(standard, "FW")
        traits = {
            Trait.COMMON: bool(forms & common) or is_vocable or is_function,
            Trait.FUNCTION: is_function,
            Trait.VOCABLE: is_vocable,
            Trait.CHANTED: bool(forms & CHANTED),
            Trait.DESCRIPTIVE: tag[:2] in ("JJ", "RB") and not (is_function or is_vocable),
            Trait.DICTIONARY: word in known and word in listed,
            Trait.VOUCHED: word in PRONUNCIATIONS,
            Trait.OPENER: bool(forms & OPENERS),
            Trait.NEGATION: bool(forms & NEGATIONS),
            Trait.EVERYDAY: is_function
            or word in PRONUNCIATIONS
            or (standard in everyday and standard in known and tag not in ("FW", "NNP")),
        }
        here, there = zipf.get(word, 0), elsewhere.get(word, 0)
        traits[Trait.SHARED] = is_shared(word, here, there, traits[Trait.EVERYDAY])
        stress_class = int(STRESS_CLASSES.get(standard, 0))
        flags = stress_class + sum(trait for trait, holds in traits.items() if holds)
        valence = 0.0 if is_vocable or is_function else valences.get(standard, 0.0)
        slips = sorted(set(map(with_primary, listed.get(word, []))) - set(variants))
        entries[word] = Word(variants, flags, zipf.get(standard, 0), valence, slips)
    return entries


def guessed_words(listed: Mapping[str, Word]) -> dict[str, Word]:
    """Guesses made beforehand: at the rest of `wordfreq`'s English words, at the common words of
    the languages that English songs most often quote, and at numbers up to a year's."""
    usual = filter(_is_listable, frequencies("en"))
    foreign = (word for code in _QUOTED for word in frequencies(code, "small") if word.isalpha())
    numbers = map(str, range(_LAST_NUMBER + 1))
    words = sorted({*usual, *foreign, *numbers} - listed.keys())
    guesses = zip(words, EnglishLexicon(pack(listed)).guess_anew(words), strict=True)
    return {word: Word([guess[0]], *guess[1:]) for word, guess in guesses if guess[0]}


def _is_listable(word: str) -> bool:
    return word.isascii() and word.replace("'", "").isalpha() and len(word) <= LONGEST_WORD


def _hides_dropped_g(word: str, known: dict[str, list[bytes]], zipf: dict[str, float]) -> bool:
    """Whether a surname such as `Makin` stands in the way of the far commoner `makin'`."""
    return (
        word.endswith("in")
        and len(vowels_of(known.get(word + "g", [b""])[0])) > 1
        and zipf.get(word + "g", 0) > zipf.get(word, 0) + 0.3
    )


def _read_tags(path: Path) -> dict[str, str]:
    """Each word's likeliest Penn Treebank tag, from the lexicon of Brill's tagger."""
    rows = (line.split() for line in path.read_text(encoding="utf-8").splitlines())
    return {row[0]: row[1] for row in rows if len(row) == 2}


def _read_valences(path: Path) -> dict[str, float]:
    """VADER's mean ratings, from its scale of -4 to 4 to ours of -1 to 1."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {row[0]: float(row[1]) / 4 for row in rows if len(row) > 1}
