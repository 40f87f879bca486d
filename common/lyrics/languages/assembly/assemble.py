"""Makes a `Language` of its sounds, its words and its rules of rhyme."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from ....runtime.kernel import Ints
from ...text.lazy import lazy
from .. import syllables as sy
from ..english import ENGLISH
from ..language import Language
from ..lexicon.blocked_words import BlockedWords
from ..lexicon.lexicon import Lexicon
from ..lexicon.phrase_patterns import PhrasePatterns
from ..phonology.inventory import Inventory
from ..phonology.rhyme_costs import rhyme_costs
from ..phonology.rhyme_rules import RhymeRules
from ..phonology.rhyme_weights import RhymeWeights
from .borrowed_weights import borrowed_weights
from .vocabulary import Vocabulary
from .vocabulary_lexicon import VocabularyLexicon

_ALIKE = 1.5  # the most that two vowels cost which count as one


def assemble(
    file: str,
    code: str,
    phonemes: Inventory,
    vocabulary: Vocabulary,
    rules: RhymeRules,
    blocked_words: BlockedWords,
    phrases: PhrasePatterns,
    onset: str = ".",
    **fields: Any,
) -> Language:
    """`file` is the package's `__file__`, and `fields` are any others of `Language`.

    `onset` matches the letters that may begin a syllable inside a word.
    """
    package, costs = Path(file).parent, cache(partial(rhyme_costs, phonemes, rules))

    @cache
    def lexicon() -> Lexicon:
        return VocabularyLexicon(package, code, phonemes, vocabulary)

    @cache
    def weights() -> RhymeWeights:
        return borrowed_weights(phonemes, costs(), lexicon().sound_counts)

    @cache
    def heard() -> Ints:
        """A bit for a vowel itself, and for each earlier one with which it rhymes freely."""
        is_alike = np.tril(costs().stressed_vowels <= _ALIKE)
        bits = is_alike << np.arange(len(is_alike)) % 31
        return np.asarray(np.bitwise_or.reduce(bits, axis=1), np.int32)

    return Language(
        code=code,
        name=package.name.title(),
        phonemes=phonemes,
        lexicon=lexicon,
        weights=weights,
        bent_rests=lambda syllables: syllables[:, [sy.REST] * 2].astype(np.int32, order="C"),
        written_endings=_last_letters,
        syllable_bounds=partial(_syllable_bounds, lazy(vocabulary.nucleus), lazy(f"(?:{onset})?$")),
        to_ipa=phonemes.to_ipa,
        from_ipa=phonemes.from_ipa,
        blocked_words=blocked_words,
        phrases=phrases,
        rhyme_costs=costs,
        heard_vowels=lambda syllables: heard()[syllables[:, sy.VOWEL]],
        rates_words=False,
        letters=vocabulary.letters,
        **fields,
    )


def _last_letters(words: Sequence[str]) -> Ints:
    """A byte of each of the last four letters. Only the English networks read the other columns."""
    backwards = np.array([word[:-5:-1] for word in words], "U4").view(np.int32)
    endings = np.zeros((len(words), 3), np.int32)
    endings[:, 0] = backwards.astype(np.uint8).view("<i4")
    return endings


def _syllable_bounds(
    nucleus: re.Pattern[str], onset: re.Pattern[str], word: str, syllables: int
) -> list[int]:
    """A syllable starts with the longest onset. Of too many vowels, the last e's are mute."""
    vowels = [found.span() for found in nucleus.finditer(word)]
    mute = [span for span in reversed(vowels) if word[slice(*span)] == "e"]
    mute = mute[: max(len(vowels) - syllables, 0)]
    vowels = [span for span in vowels if span not in mute][:syllables]
    if len(vowels) < syllables:
        return ENGLISH.syllable_bounds(word, syllables)
    between = ((end, start) for (_, end), (start, _) in pairwise(vowels))
    starts = [next(onset.finditer(word, *span)).start() for span in between]
    return [0, *starts, len(word)]
