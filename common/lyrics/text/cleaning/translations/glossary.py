"""Whether lines in two languages say the same, judged by a small table of songs' commonest words.

`glossary.tsv` is model-written. A row is a meaning, and a cell holds its forms in one language;
`am*` matches by its start. The first row has words that only help to tell the language.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from ...lazy import lazy

_WORD = lazy(r"[^\W\d_]+")
_UNSPACED = {"ja": lazy("[ぁ-ヿ]"), "ko": lazy("[가-힣]"), "zh": lazy("[一-鿿]")}
_LEAST_KNOWN = 0.25  # of a text's words, for it to be in one of the languages
_MOST_LINES, _LONGEST_LINE = 40, 200


@cache
def _meanings() -> dict[str, dict[str, set[int]]]:
    """By language and form, the rows that have it."""
    header, *rows = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    table = {code: defaultdict[str, set[int]](set) for code in header.split("\t")}
    for meaning, row in enumerate(rows):
        for forms, cell in zip(table.values(), row.split("\t"), strict=True):
            for form in cell.split():
                forms[form].add(meaning)
    return {code: dict(forms) for code, forms in table.items()}


@cache
def _languages_of_words() -> dict[str, list[str]]:
    codes = defaultdict(list)
    for code, forms in _meanings().items():
        for form in forms:
            codes[form].append(code)
    return dict(codes)


@cache
def _stems() -> dict[str, list[str]]:
    """The forms that match by their start, under their first two letters and by their lengths."""
    stems = defaultdict(list)
    for form in sorted(_languages_of_words(), key=len):
        if form.endswith("*") and 2 < len(form) < 10:
            stems[form[:2]].append(form[:-1])
    return dict(stems)


def _forms(word: str) -> list[str]:
    return [word, *[f"{stem}*" for stem in _stems().get(word[:2], ()) if word.startswith(stem)]]


def language_of(lines: Sequence[str]) -> str | None:
    """None if they are in none of the table's languages."""
    text = " ".join(lines[:12])[:1000].lower()
    for code, letter in () if text.isascii() else _UNSPACED.items():
        if len(letter.findall(text)) > len(text) / 10:
            return code
    words = _WORD.findall(text)
    known = Counter(chain.from_iterable(map(_languages_with, words)))
    return next(
        (c for c, count in known.most_common(1) if count >= _LEAST_KNOWN * len(words)), None
    )


@lru_cache(maxsize=4096)
def _languages_with(word: str) -> list[str]:
    codes = _languages_of_words()
    return codes.get(word) or [code for form in _forms(word) for code in codes.get(form, ())]


def _meanings_in(line: str, code: str) -> set[int]:
    line, table = line[:_LONGEST_LINE].lower().replace("ё", "е"), _meanings()[code]
    if code in _UNSPACED:
        forms = [form for form in table if form in line]
    else:
        forms = [form for word in _WORD.findall(line) for form in _forms(word)]
    return set().union(*(table.get(form, ()) for form in forms)) - {0}


def agreement(first: Sequence[str], second: Sequence[str]) -> float | None:
    """1 if each line holds the meanings of its partner, and about 0 if no more than of any other.

    None if the table cannot tell.
    """
    ours, theirs = language_of(first), language_of(second)
    if not ours or not theirs:
        return None
    distinct = list(dict.fromkeys(zip(first, second, strict=False)))[:_MOST_LINES]
    left = [_meanings_in(line, ours) for line, _ in distinct]
    right = [_meanings_in(line, theirs) for _, line in distinct]
    paired = sum(len(a & b) for a, b in zip(left, right, strict=True))
    others = sum(len(a & b) for a in left for b in right) - paired
    by_chance = others / max(len(distinct) - 1, 1)
    # Two more meanings that are not shared keep a lucky match in a few lines from deciding.
    possible = min(sum(map(len, left)), sum(map(len, right))) + 2
    return (paired - by_chance) / (possible - by_chance)
