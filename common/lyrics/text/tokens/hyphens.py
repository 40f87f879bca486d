"""Hyphens that do not part words: in `lo-o-ove`, `b-b-baby` and `L-O-V-E`."""

import re
from functools import lru_cache

from ..lazy import by_script, lazy

_HYPHENATED = by_script(r"(?<![\p{L}\p{N}'])[\p{L}]++(?:[-~][\p{L}]++)++")
_VOWELS = "aeiouyаеёиоуыэюя"
_LAST_VOWELS = lazy(f"([{_VOWELS}]+)[hw]?$")
_HELD = lazy(f"[{_VOWELS}]+[hw]?")
_HELD_LETTERS = lazy(f"([{_VOWELS}])\\1(?:\\1|h)")
_ONE_SYLLABLE = lazy(f"[{_VOWELS}]+[^{_VOWELS}]*(?:e[sd]?)?")
_ONSET = lazy("[b-df-hj-np-tv-zб-джзк-нп-тф-щ]{1,3}")
# Sung after a word, and not as part of it: `no-oh`.
_VOCABLES = frozenset("oh ooh ohh ah aah ahh uh eh yeah yea ya yo".split())
_SECOND_WORDS = frozenset(
    "one on off out or of our old op ops eye eyes eyed edge edges edged ass in er".split()
)
_LAST_CONSONANTS = lazy(f"[^{_VOWELS}]+(?:e[sd]?)?|([^{_VOWELS}])\\1.*")
_GLIDE = lazy(f"y[{_VOWELS.replace('y', '')}]")
_PREFIXES = frozenset("re de pre co anti semi".split())
_LETTER_AND_WORD = lazy("b-b(?:oy|all)(?:s|ing?)?|d-day|t-tops?|c-(?:class|cups?)")
# `rejoined` leaves these alone: each part has a vowel, and none after the first begins with one.
COMPOUND = lazy("[b-df-hj-np-tv-xz]*+[aeiou][a-z]*+(?:-[b-df-hj-np-tv-xz]++[aeiou][a-z]*+)++")


def rejoined(piece: str) -> str:
    """In lower case. A held vowel is written three times, and spelled letters get dots."""
    return _HYPHENATED(piece).sub(lambda found: _rejoined(found[0]), piece).lower()


@lru_cache(maxsize=4096)
def _rejoined(written: str) -> str:
    parts = written.lower().replace("~", "-").split("-")
    if _is_spelled(parts, written):
        return ".".join(parts)
    words = _without_stutter(parts) if not _LETTER_AND_WORD.fullmatch(written.lower()) else parts
    if len(words) > 2 and _ONSET.fullmatch(words[0]) and _goes_on(words[1], words[2], True, False):
        words[:2] = [words[0] + words[1]]  # l-o-o-ove
    joined, at = [], 0
    while at < len(words):
        word, end = words[at], at + 1
        while end < len(words) and _goes_on(word, words[end], end > at + 1, end == len(words) - 1):
            word, end = _held(word, words[end]), end + 1
        # Vowels alone are sung again, not held: `I-I-I`, `ay-ay`.
        is_repeated = _HELD.fullmatch(word) and word[0] != "y" and word[-1] == words[at][-1]
        joined += words[at:end] if is_repeated else [word]
        at = end
    return "-".join(joined)


def _is_spelled(parts: list[str], written: str) -> bool:
    letters = "".join(parts)
    if len(letters) > len(parts) or not letters.isascii() or len(set(letters)) == 1:
        return False
    return not _HELD_LETTERS.search(letters) and (len(letters) > 2 or written.isupper())


def _without_stutter(parts: list[str]) -> list[str]:
    """Consonants alone make no syllable, unlike the `ba` of `ba-ba-baby`."""
    kept = parts[-1:]
    for part in reversed(parts[:-1]):
        word = kept[-1]
        if not (word.startswith(part) and _ONSET.fullmatch(part) and _HELD.search(word, len(part))):
            kept.append(part)
    return kept[::-1]


@lru_cache(maxsize=4096)  # Most are vocables, such as `oh-oh`.
def _goes_on(word: str, part: str, is_held: bool, is_last: bool) -> bool:
    """Whether `part` draws out the vowel with which `word` ends, or ends a word so drawn out."""
    if not (vowels := _LAST_VOWELS.search(word[-8:])) or _GLIDE.match(part):
        return False
    if part[0] not in vowels[1]:
        return is_held and word[-1] not in "hw" and bool(_LAST_CONSONANTS.fullmatch(part))
    if word[-1] in "hw" and _HELD.match(part.lstrip(vowels[0])):
        return False
    if is_held:
        return part not in _VOCABLES or word[-1] not in "hw"
    if part in _VOCABLES or (len(word) == 1 and len(part) > 1 and part[1] not in _VOWELS):
        return False
    if _HELD.fullmatch(part) and not is_last:
        return True
    return bool(_ONE_SYLLABLE.fullmatch(part)) and not (part in _SECOND_WORDS or word in _PREFIXES)


@lru_cache(maxsize=4096)
def _held(word: str, part: str) -> str:
    ending = _LAST_VOWELS.search(word[-8:])
    assert ending
    stem, vowels = word[: -len(ending[0])], ending[0]
    if part[0] in vowels and not re.search(r"(.)\1\1", vowels):
        vowels = re.sub(f"{part[0]}+", part[0] * 3, vowels, count=1)
    return stem + vowels + part.lstrip(vowels)
