"""Tells a translation or a romanisation from the lines that are sung.

Two languages alone prove nothing, since many songs mix them. It takes a layout too: a second
track of lines beside the first, or a heading.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from .lazy import lazy
from .signs import NOT_ASCII, needs

_WORD = lazy(r"[^\W\d_]+")
_LETTER = lazy(r"[^\W\d_]")
_ACCENTED = lazy(r"[^\W\x00-\x7f]")
_SAMPLE_CHARACTERS = 3000
# Frequent in English and rare in other languages that use the Latin alphabet.
_ENGLISH = frozenset(
    """
    the and you your my it of that this with for is are we be not but what when all just can she
    they don know like love from out up down our us at if have there where never now got
    """.split()
)
_VOCABLES = frozenset("oh ooh ah yeah hey la na da whoa woah uh ha mm hmm".split())
_FEWEST_LINES, _FEWEST_WORDS = 4, 8
_HEADING = lazy(
    r"\n\n[\[(*=# \n-]{0,20}+(?i:(?:[a-z]{4,10} )?(?:translation|transliteration"
    r"|romani[sz](?:ation|ed))(?: (?:in|to|into) \w+)?|romaji|pinyin|перевод(?: песни| на \w+)?"
    r"|(?:traducción|traduction|tradução|traduzione)(?: \w+){0,2}|(?:deutsche )?übersetzung"
    r"|中文翻译|翻译|译文|번역|和訳)[\])*=#:： -]*+\n"
)
_BESIDE = lazy(
    r"([^/|(（【「〖]++)(?:[/|]++([^/|]++)|[(（【「〖]([^)）】」〗]++)[)）】」〗])"
    r"|([ -~]++)(?<= )([^a-zA-Z]++)"
)


def script_of(text: str) -> str:
    """The script of most letters. Japanese is told from Chinese by its kana."""
    counts: Counter[str] = Counter()
    for letter, count in Counter(_LETTER.findall(text, 0, _SAMPLE_CHARACTERS)).items():
        name = unicodedata.name(letter, "").partition(" ")[0]
        counts[name] += count if name in ("LATIN", "CYRILLIC", "GREEK") else 2 * count
    kana = counts.pop("HIRAGANA", 0) + counts.pop("KATAKANA", 0)
    if kana > counts["CJK"] / 10:
        counts["KANA"] = kana + counts.pop("CJK", 0)
    return counts.most_common(1)[0][0] if counts else ""


def _words(lines: Sequence[str]) -> list[str]:
    words = _WORD.findall(" ".join(lines)[:_SAMPLE_CHARACTERS].lower())
    return [word for word in words if word not in _VOCABLES]


def _share(words: list[str], known: frozenset[str]) -> float:
    return sum(word in known for word in words) / max(len(words), 1)


def _differ_in_script(first: Sequence[str], second: Sequence[str]) -> bool:
    return len({script_of(" ".join(first)), script_of(" ".join(second))} - {""}) == 2


def differ_in_language(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether the two are in different scripts, or plainly only one is in English."""
    if _differ_in_script(first, second):
        return True
    words = [_words(first), _words(second)]
    if min(map(len, words)) < _FEWEST_WORDS or _share(words[1], frozenset(words[0])) > 0.25:
        return False
    low, high = sorted(_share(some, _ENGLISH) for some in words)
    return low < min(high / 3, 0.1) and high > 0.2


def share_language(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether the two are plainly in one language. In doubt, they are not."""
    if _differ_in_script(first, second):
        return False
    if script_of(" ".join(first)) != "LATIN":
        return True
    ours, theirs = _words(first), _words(second)
    both_english = min(_share(ours, _ENGLISH), _share(theirs, _ENGLISH)) > 0.15
    return not theirs or both_english or _share(theirs, frozenset(ours)) > 0.4


def is_second_track(first: Sequence[str], second: Sequence[str]) -> bool:
    """A translation varies as its original does, which a refrain in another language does not."""
    return (
        len(second) >= _FEWEST_LINES
        and len(set(second)) >= 0.7 * len(set(first))
        and differ_in_language(first, second)
    )


@needs(r"\n\n[\[(*=# \n-]*(?:\S+ )?(?i:tra[nd]|roma|p.ny|перевод|übers|中文|翻译|译文|번역|和訳)")
def without_appended(text: str) -> str:
    """Cut the text at a heading such as `English translation:`, if another language follows."""
    if not (heading := _HEADING.search(text)):
        return text
    before, after = text[: heading.start()], text[heading.end() :]
    is_whole = before.count("\n") >= _FEWEST_LINES - 1 and len(after) < 8 * len(before)
    # Under a heading for each stanza, more sung lines follow the first translation.
    is_repeated = heading[0].strip() in after
    if not is_whole or is_repeated or share_language([before], [after[-len(before) :]]):
        return text
    return before


@needs(r"[^\x00-\x7f“”—–…]")  # a letter outside ASCII
def without_interleaved(lines: list[str]) -> list[str]:
    """Empty every second line, if those translate the others."""
    if len(lines) % 2 or len(lines) < 2 * _FEWEST_LINES or "".join(lines).isascii():
        return lines
    first, second = lines[::2], lines[1::2]
    accented = sorted(
        sum(1 for line in track if not line.isascii() and _ACCENTED.search(line))
        for track in (first, second)
    )
    if not (accented[0] == 0 and accented[1] >= len(first) / 4) and not (
        max(lines[0] + lines[1]) > "\u036f" and _differ_in_script(first[:1], second[:1])
    ):
        return lines
    if not is_second_track(first, second):
        return lines
    return [kept for line in first for kept in (line, "")]


@needs(at_edge=f"[/|]|{NOT_ASCII}")
def without_beside(lines: list[str]) -> list[str]:
    """Cut `sung / translated` or `sung (translated)`, if nearly all lines are of that form."""
    head = "".join(lines[:2])
    if len(lines) < _FEWEST_LINES or (head.isascii() and "/" not in head and "|" not in head):
        return lines
    if not any(map(_BESIDE.fullmatch, lines[:2])):
        return lines
    found = [_BESIDE.fullmatch(line) for line in lines]
    pairs = [[part.strip() for part in one.groups() if part] for one in found if one]
    if len(pairs) < 0.85 * len(lines) or not is_second_track(*zip(*pairs, strict=True)):
        return lines
    return [
        (one[1] or one[4]).rstrip(" /|(-") if one else line
        for line, one in zip(lines, found, strict=True)
    ]
