"""What the networks are told about the ends of two lines or phrases."""

import numpy as np

from ...machine.kernel import Floats, Ints, inlined, kernel, step
from ..languages import syllables as sy
from ..languages.lexicon import Trait
from ..languages.phonemes import CODES, CONSONANTS
from ..languages.verse import ROW_A, ROW_B, A, B, Verse, bent_alike, is_perfect, syllable_score
from ..languages.weights import Likeness
from .network import BLOCK, new_evidence
from .pair_features import FEATURES, describe

_DEPTH = 4  # syllables from the end
_MATCH = 10  # features of two syllables
_VOWELS = len(sy.VOWEL_CLASSES)
# The ending's own features come first, so that a network without context can stop early.
OWN_FEATURES = 144
_FUNCTION, _NUMBER = int(Trait.FUNCTION), int(Trait.NUMBER)
_INFLECTIONS = sum(1 << CODES[name] for name in "S Z T D".split())
_MANNERS = ["-", "P T K", "B D G", "F TH S SH CH HH", "V DH Z ZH JH", "M N NG", "L", "R W Y"]
_MANNER = np.array(
    [next(n for n, names in enumerate(_MANNERS) if name in names.split()) for name in CONSONANTS]
)
_SOUNDS = 10 + _VOWELS + len(_MANNERS)
_VOWEL_LETTERS = sum(1 << (ord(letter) & 31) for letter in "aeiouyw")
_D, _E, _I, _S, _Y = (ord(letter) & 31 for letter in "deisy")


@kernel
def describe_endings(verse: Verse, likeness: Likeness, poetic: Likeness, pairs: Ints) -> Floats:
    evidence = new_evidence(len(pairs), OWN_FEATURES + FEATURES)
    _fill(evidence, describe(verse, likeness, pairs, True), verse, likeness, poetic, pairs)
    return evidence


@step
def _fill(
    evidence: Floats, usual: Floats, verse: Verse, likeness: Likeness, poetic: Likeness, pairs: Ints
) -> None:
    for pair in range(len(pairs)):
        x = evidence[pair // BLOCK, :, pair % BLOCK]
        for feature in range(FEATURES):
            x[OWN_FEATURES + feature] = usual[pair // BLOCK, feature, pair % BLOCK]
        a, b = _last_token(verse, pairs[pair, A]), _last_token(verse, pairs[pair, B])
        row_a, row_b = pairs[pair, ROW_A], pairs[pair, ROW_B]
        end_a, end_b = verse.position[a + 1], verse.position[b + 1]
        size_a = end_a - verse.position[verse.line_start[verse.line[a]]]
        size_b = end_b - verse.position[verse.line_start[verse.line[b]]]
        for back in range(min(size_a, size_b, _DEPTH)):
            near_a, near_b = verse.running[end_a - 1 - back], verse.running[end_b - 1 - back]
            _match(x[back * _MATCH :], verse, likeness, near_a, near_b)
        x = x[_DEPTH * _MATCH :]
        at_a, at_b = _last_beat(verse, a), _last_beat(verse, b)
        _match(x, verse, likeness, verse.running[at_a], verse.running[at_b])
        x = x[_MATCH:]
        x[0], x[1] = min(end_a - at_a, end_b - at_b, 4), min(abs(end_a - at_a - end_b + at_b), 3)
        x[2], x[3] = min(size_a, size_b, _DEPTH), size_a == size_b <= _DEPTH
        x[4] = _longest_echo(verse, likeness, end_a, end_b, size_a, size_b)
        _spellings(x[5:], verse.words[verse.word[a]], verse.words[verse.word[b]])
        last_a, last_b = verse.running[end_a - 1], verse.running[end_b - 1]
        _sounds(x[10:], verse, poetic, row_a, row_b)
        _sounds(x[10 + _SOUNDS :], verse, poetic, last_a, last_b)
        x = x[10 + 2 * _SOUNDS :]
        _best_last_syllables(x, verse, poetic, a, b)
        x[3] = syllable_score(verse.syllables, poetic, verse.running[at_a], verse.running[at_b])
        x[4] = verse.word[a] == verse.word[b]
        for token in (a, b):
            x[5] += verse.words[verse.word[token], sy.TRAITS] & _FUNCTION != 0
        one, other = verse.words[verse.word[a]], verse.words[verse.word[b]]
        x[6] = min(one[sy.SYLLABLES], other[sy.SYLLABLES], _DEPTH)
        x[7] = min(max(one[sy.SYLLABLES], other[sy.SYLLABLES]), _DEPTH)


@inlined
def _last_token(verse: Verse, token: int) -> int:
    """The line's last word that has a sound, unless that is a number after the aligned one."""
    last = np.int64(verse.end[token] - 1)
    while last > token and (
        verse.position[last + 1] == verse.position[last]
        or verse.words[verse.word[last], sy.TRAITS] & _NUMBER
    ):
        last -= 1
    return int(last)


@step
def _last_beat(verse: Verse, last: int) -> int:
    """Where the last main stress of a content word falls, if that is near the end."""
    first = max(verse.line_start[verse.line[last]], last - 2)
    for token in range(last, first - 1, -1):
        if token == first or verse.words[verse.word[token], sy.TRAITS] & _FUNCTION == 0:
            for at in range(verse.position[token + 1] - 1, verse.position[token] - 1, -1):
                if verse.syllables[verse.running[at], sy.STRESS] == 2:
                    return at
    return int(verse.position[last + 1] - 1)


@step
def _match(x: Floats, verse: Verse, likeness: Likeness, row_a: int, row_b: int) -> None:
    a, b = verse.syllables[row_a], verse.syllables[row_b]
    x[0] = 1
    x[1] = likeness.vowels[a[sy.VOWEL], b[sy.VOWEL]]
    x[2] = a[sy.VOWEL] == b[sy.VOWEL]
    x[3] = likeness.consonants[a[sy.CODA_FIRST], b[sy.CODA_FIRST]]
    x[4] = likeness.consonants[a[sy.CODA_LAST], b[sy.CODA_LAST]]
    x[5] = min(a[sy.STRESS], b[sy.STRESS])
    x[6] = max(a[sy.STRESS], b[sy.STRESS])
    x[7] = int(a[sy.BEFORE] == 0) + int(b[sy.BEFORE] == 0)
    x[8] = a[sy.ONSET] == b[sy.ONSET]
    x[9] = bent_alike(verse, row_a, row_b)


@step
def _sounds(x: Floats, verse: Verse, poetic: Likeness, row_a: int, row_b: int) -> None:
    """Which sounds they are, and how often poets pair them."""
    a, b = verse.syllables[row_a], verse.syllables[row_b]
    x[0] = poetic.vowels[a[sy.VOWEL], b[sy.VOWEL]]
    x[1] = poetic.consonants[a[sy.CODA_FIRST], b[sy.CODA_FIRST]]
    x[2] = poetic.consonants[a[sy.CODA_LAST], b[sy.CODA_LAST]]
    x[3] = a[sy.CODA_SET] == b[sy.CODA_SET]
    x[4] = (a[sy.CODA_SET] ^ b[sy.CODA_SET]) & ~_INFLECTIONS == 0
    x[5] = a[sy.CODA_SET] & b[sy.CODA_SET] in (a[sy.CODA_SET], b[sy.CODA_SET])
    x[6] = _MANNER[a[sy.CODA_FIRST]] == _MANNER[b[sy.CODA_FIRST]]
    x[7] = int(a[sy.CODA_SIZE] == 0) + int(b[sy.CODA_SIZE] == 0) == 1
    x[8] = min(abs(a[sy.CODA_SIZE] - b[sy.CODA_SIZE]), 2)
    x[9] = a[sy.CODA_FIRST] == b[sy.CODA_FIRST]
    for syllable in (a, b):
        x[10 + syllable[sy.VOWEL]] += 1
        x[10 + _VOWELS + _MANNER[syllable[sy.CODA_FIRST]]] += 1


@step
def _best_last_syllables(x: Floats, verse: Verse, poetic: Likeness, a: int, b: int) -> None:
    """The closest that the last words' last syllables come, in any pronunciation."""
    one, other = verse.words[verse.word[a]], verse.words[verse.word[b]]
    x[0] = -8
    for row_a in verse.anchors[one[sy.FIRST_ANCHOR] : one[sy.END_ANCHOR]]:
        for row_b in verse.anchors[other[sy.FIRST_ANCHOR] : other[sy.END_ANCHOR]]:
            x[1] = max(x[1], is_perfect(verse.syllables, row_a, row_b))
            if verse.syllables[row_a, sy.AFTER] == verse.syllables[row_b, sy.AFTER] == 0:
                x[0] = max(x[0], syllable_score(verse.syllables, poetic, row_a, row_b))
                x[2] = max(x[2], bent_alike(verse, row_a, row_b))


@step
def _longest_echo(
    verse: Verse, likeness: Likeness, end_a: int, end_b: int, size_a: int, size_b: int
) -> float:
    """The best sum of vowels' log-odds back from the ends, with one syllable skipped at most."""
    best = 0.0
    for skip in range(-_DEPTH, _DEPTH + 1):
        total = -1.0 * (skip != 0)
        for back in range(1, _DEPTH + 1):
            back_a, back_b = back + (0 < skip <= back), back + (0 < -skip <= back)
            if back_a <= size_a and back_b <= size_b:
                one, other = verse.running[end_a - back_a], verse.running[end_b - back_b]
                total += likeness.vowels[
                    verse.syllables[one, sy.VOWEL], verse.syllables[other, sy.VOWEL]
                ]
                best = max(best, total)
    return best


@step
def _spellings(x: Floats, one: Ints, other: Ints) -> None:
    """Poets rhyme for the eye, and by the sounds of their own time, which spelling keeps."""
    different = one[sy.LETTERS] ^ other[sy.LETTERS]
    while x[0] < 4 and different & 31 == 0:
        x[0], different = x[0] + 1, different >> 5
    vowels_a, consonants_a = _written_rime(one[sy.LETTERS])
    vowels_b, consonants_b = _written_rime(other[sy.LETTERS])
    x[1], x[2] = vowels_a == vowels_b, consonants_a == consonants_b
    x[3], x[4] = x[1] * x[2], vowels_a & vowels_b != 0


@step
def _written_rime(letters: int) -> tuple[int, int]:
    """The last vowel letters and the consonants after them as sets, less an -e, -es or -ed."""
    rest = letters + 0
    if rest & 31 in (_S, _D) and rest >> 5 & 31 == _E and rest >> 20:
        rest >>= 5
    if rest & 31 == _E and rest >> 15:
        rest >>= 5
    vowels = consonants = 0
    while rest and (not vowels or _VOWEL_LETTERS >> (rest & 31) & 1):
        letter = _I if rest & 31 == _Y else rest & 31
        if _VOWEL_LETTERS >> letter & 1:
            vowels |= 1 << letter
        else:
            consonants |= 1 << letter
        rest >>= 5
    return vowels, consonants
