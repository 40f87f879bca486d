"""A quick measure of how well two words match, from keys that each has on its own."""

from ...runtime.kernel import Ints, inlined
from ..languages import syllables as sy
from ..languages.lexicon import Trait
from ..languages.phonemes import Manner
from ..languages.verse import HEARD, Verse

LEVELS = 6  # from the same vowel to several syllables
_REACH = 3  # syllables to the stresses before and after
KEYS = 10
VOWEL, TOKEN, _CODA, _REST, _TAIL, _BACK, _AHEAD, _ITSELF, _BACK_WORD, _AHEAD_WORD = range(KEYS)


@inlined
def match_level(a: Ints, b: Ints, looks_ahead: bool) -> int:
    """For the keys of two words with a vowel in common. 0 is the same word."""
    level = 1 + (a[_CODA] == b[_CODA]) + (a[_REST] == b[_REST]) + (a[_TAIL] & b[_TAIL] != 0)
    level += 2 * ((a[_BACK] == b[_BACK]) & (a[_BACK_WORD] != b[_BACK_WORD]))
    level += 2 * ((a[_AHEAD] == b[_AHEAD]) & (a[_AHEAD_WORD] != b[_AHEAD_WORD]) & looks_ahead)
    return int(min(level, LEVELS) * (a[_ITSELF] != b[_ITSELF]))


@inlined
def _carries_rhyme(word: Ints) -> bool:
    """A made-up word could rhyme with anything, and `the`, `and` or `she` leads on to the next."""
    traits = word[sy.TRAITS]
    is_made_up = traits & Trait.GUESSED and not word[sy.FREQUENCY]
    leads_on = (
        traits & Trait.OPENER and traits & Trait.FUNCTION and not traits & Trait.HALF_STRESSED
    )
    return not (is_made_up or leads_on or traits & Trait.CLITIC)


@inlined
def describe(verse: Verse, token: int, key: Ints) -> None:
    """A word rhymes from its last stress, or from its last syllable if two weak ones follow."""
    at = verse.position[token + 1] - 1
    if at > verse.position[token] and not verse.syllables[verse.running[at], sy.STRESS]:
        at -= verse.syllables[verse.running[at - 1], sy.STRESS] > 0
    row, word = verse.running[at], verse.word[token]
    syllable = verse.syllables[row]
    key[VOWEL] = verse.bent[row, HEARD] * _carries_rhyme(verse.words[word])
    manner = verse.manners[syllable[sy.CODA_FIRST]]
    is_plural = manner == Manner.VOICED_FRICATIVE and not syllable[sy.CODA_SET] & ~verse.inflections
    key[_CODA] = 2 * manner * (not is_plural) + syllable[sy.AFTER]  # `cars` is as open as `far`.
    key[_REST], key[TOKEN] = verse.bent[row, 0], token
    key[_TAIL] = verse.bent[row + 1, HEARD] if syllable[sy.AFTER] else 0
    # Words that only share a suffix or a stem are the same word here.
    key[_ITSELF] = syllable[sy.REST] ^ syllable[sy.ONSET] if syllable[sy.BEFORE] else ~word
    key[_BACK], key[_BACK_WORD] = _next_stress(verse, token, at, -1)
    key[_AHEAD], key[_AHEAD_WORD] = _next_stress(verse, token, at, 1)


@inlined
def _next_stress(verse: Verse, token: int, at: int, way: int) -> tuple[int, int]:
    """The vowel and distance of the nearest stress in a content word, as one key; and its word."""
    start = verse.position[verse.line_start[verse.line[token]]]
    end = verse.position[verse.end[token]]
    for near in range(at + way, min(max(at + way * (_REACH + 1), start - 1), end), way):
        while not verse.position[token] <= near < verse.position[token + 1]:
            token += way
        syllable = verse.syllables[verse.running[near]]
        if syllable[sy.STRESS] and not verse.words[verse.word[token], sy.TRAITS] & Trait.FUNCTION:
            slot = verse.vowel_slots[syllable[sy.VOWEL]]
            return int(slot * (_REACH + 1) + abs(near - at)), int(verse.word[token])
    return 0, 0
