"""Compares two tracks of lines, of which one may translate or romanise the other."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from ...lazy import lazy
from . import glossary

NOTE = "a translation or romanisation was removed"
_WORD = lazy(r"[^\W\d_]+")
_LETTER = lazy(r"[^\W\d_]")
_RUSSIAN_ALONE = lazy(r"[ -@]*+[А-яЁё][А-яЁё -@«»—–…]*+")
_VOWELS = "aeiouyà-æè-ïò-öù-ýаеёиоуыэюя"
# The last vowel and what follows it, or the last two if the word ends in a weak syllable.
_ENDING = lazy(rf"[{_VOWELS}]++[^{_VOWELS}]*+(?:e[nrsd]?|[ao]s?|y|ing)?$")
_SAMPLE_CHARACTERS = 3000
# Frequent in English and rare in other languages that use the Latin alphabet.
_ENGLISH = frozenset(
    """
    the and you your my it of that this with for is are we be not but what when all just can she
    they don know like love from out up down our us at if have there where never now got
    """.split()
)
_VOCABLES = frozenset("oh ooh ah yeah hey la na da whoa woah uh ha mm hmm".split())
FEWEST_LINES, _FEWEST_WORDS = 4, 8


def script_of(text: str) -> str:
    """The script of most letters. Japanese is told from Chinese by its kana."""
    if text.isascii():  # These two are common, and quick to tell.
        return "LATIN" if _LETTER.search(text, 0, _SAMPLE_CHARACTERS) else ""
    if _RUSSIAN_ALONE.fullmatch(text, 0, _SAMPLE_CHARACTERS):
        return "CYRILLIC"
    counts: Counter[str] = Counter()
    uses = Counter(text[:_SAMPLE_CHARACTERS])
    for letter in _LETTER.findall("".join(uses)):
        name = unicodedata.name(letter, "").partition(" ")[0]
        counts[name] += uses[letter] * (1 if name in ("LATIN", "CYRILLIC", "GREEK") else 2)
    kana = counts.pop("HIRAGANA", 0) + counts.pop("KATAKANA", 0)
    if kana > counts["CJK"] / 10:
        counts["KANA"] = kana + counts.pop("CJK", 0)
    return counts.most_common(1)[0][0] if counts else ""


def _words(lines: Sequence[str]) -> list[str]:
    words = _WORD.findall(" ".join(lines)[:_SAMPLE_CHARACTERS].lower())
    return [word for word in words if word not in _VOCABLES]


def _share(words: list[str], known: frozenset[str]) -> float:
    return sum(map(known.__contains__, words)) / max(len(words), 1)


def differ_in_script(first: Sequence[str], second: Sequence[str]) -> bool:
    return len({script_of(" ".join(first)), script_of(" ".join(second))} - {""}) == 2


def differ_in_language(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether the two are in different scripts, in two of the glossary's languages, or one alone
    plainly in English."""
    if differ_in_script(first, second):
        return True
    words = [_words(first), _words(second)]
    if min(map(len, words)) < _FEWEST_WORDS or _share(words[1], frozenset(words[0])) > 0.25:
        return False
    low, high = sorted(_share(some, _ENGLISH) for some in words)
    if low < min(high / 3, 0.1) and high > 0.2:
        return True
    if min(len(set(some)) for some in words) < _FEWEST_WORDS:
        return False
    ours = glossary.language_of(first)
    return ours is not None and glossary.language_of(second) not in (ours, None)


def share_language(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether the two are plainly in one language. In doubt, they are not."""
    if differ_in_script(first, second):
        return False
    if script_of(" ".join(first)) != "LATIN":
        return True
    ours, theirs = _words(first), _words(second)
    both_english = min(_share(ours, _ENGLISH), _share(theirs, _ENGLISH)) > 0.15
    return not theirs or both_english or _share(theirs, frozenset(ours)) > 0.4


def is_second_track(first: Sequence[str], second: Sequence[str]) -> bool:
    """A translation varies as its original does, which a refrain in another language does not."""
    return (
        len(second) >= FEWEST_LINES
        and len(set(second)) >= 0.7 * len(set(first))
        and differ_in_language(first, second)
    )


def is_sung_second(
    first: Sequence[str], second: Sequence[str], alone: Sequence[str] = (), title: str = ""
) -> bool:
    """Whether the translation is the first of two tracks. Without a sign of that, it is not.

    `alone` are the lines that have no partner: those that were left untranslated.
    """
    ours, theirs = script_of(" ".join(first)), script_of(" ".join(second))
    if ours != theirs == "LATIN" and glossary.language_of(second) is None:
        return False  # It may be a romanisation, which rhymes as its original does.
    if _is_like(title, first) != _is_like(title, second):
        return _is_like(title, second)
    rhymed = _rhymed_share(first), _rhymed_share(second)
    if max(rhymed) > 0.5 and abs(rhymed[0] - rhymed[1]) >= 0.3:
        return rhymed[1] > rhymed[0]
    # A few English lines stand alone in songs of every language, but Chinese is seldom so mixed.
    is_enough = ours in ("CJK", "LATIN") or len(alone) > len(first) / 4
    has_words = len(" ".join(alone)) >= _FEWEST_WORDS and bool(_words(alone))
    return is_enough and has_words and ours != theirs == script_of(" ".join(alone))


def _is_like(title: str, lines: Sequence[str]) -> bool:
    """Whether a song's title is sung in these lines."""
    words = _words([title.partition("(")[0]])
    text = " ".join(lines).lower()
    return (
        bool(words)
        and all(word in text for word in words)
        and len("".join(words)) > 3 * title.isascii()
    )


def _rhymed_share(lines: Sequence[str]) -> float:
    """By spelling alone: the lines that end like one of their neighbours, in another word."""
    last = [(_WORD.findall(line[-40:].lower()) or [""])[-1] for line in dict.fromkeys(lines)]
    endings = [found[0] if (found := _ENDING.search(word)) else "" for word in last]
    rhymed = {
        line
        for at, ending in enumerate(endings)
        for other in range(max(at - 2, 0), at)
        if ending and ending == endings[other] and last[at] != last[other]
        for line in (at, other)
    }
    return len(rhymed) / max(len(last), 1)
