"""What counts as a word. Signs that are said stay in it, for each language to say in its way."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..cleaning.characters import mend_characters
from ..lazy import by_script, lazy, lazy_regex
from .context import ORDINAL_DOT, PUNCTUATION, reread_line
from .hyphens import COMPOUND, rejoined
from .masks import masked_word
from .roman import DIGITS

SIGNS = "$£€¥₽¢#%°&+=@"
_ALONE = r"(?![\p{L}\p{N}])"
_L = r"[\p{L}]"
# What Russian and Polish write after a number and a hyphen: `5-м`, `90-tych`.
_ENDING = "[аеиоуыья]?(?:[йяеёмхю]|го|му|ми)|ти|т(?:ый|ая|ое|ые|ом|ых)|t(?:[aey]|ych|ym|ego|ej)|szy"
_WORD = by_script(
    rf"\d+(?:-(?:{_ENDING}){_ALONE}|\.[ºª]|{ORDINAL_DOT})|[{DIGITS}]+[.º]?|"  # 5-м, 3.ª, 3., XIV
    rf"{_L}(?:\.{_L})+(?:\.?'s)?{_ALONE}"  # initials: u.s.a
    rf"|{_L}{{1,2}}&{_L}{{1,2}}(?:'s)?{_ALONE}"  # r&b
    rf"|(?<![\d/])[1-3]/[2-4](?![\d/]){_ALONE}|w/(?:o{_ALONE})?"
    r"|(?:[$£€¥₽]\.?|#|no\.)?\d+(?:[.,:]\d+)*"  # $1,000.50, #1 and 5:30
    r"(?:[ap]\.m|[\p{L}\p{N}\p{M}]*(?:'[\p{L}\p{N}]+)*)[$£€¥₽¢%°]?"  # 9mm, 80's and 100%
    r"|(?:\$|[b-df-hj-np-tv-z]{1,2}!(?=[a-z]{1,3}\b))?"  # $ign, p!nk
    r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
    r"(?:(?:'|\*++|[$@]++(?=[\p{L}]))[\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*(?:\$++(?!\d))?"  # don't, ca$h
    r"|(?<!&)&(?![&#])|(?<=[\p{L}\p{N}])[+=](?=[\p{L}\p{N}])|(?<=\d|\b[\p{L}])\+(?!\+)"
    r"|(?:^|(?<=^[(\"]))"
    r"(?:[$£€%+=@](?=[,.!?)\"]*$)|@(?=[\p{L}\p{N}])|\*{4,7}+(?:ing?|ed|ers?)?(?!\w))"
)
_AROUND = PUNCTUATION + "“”„«»…—–¡¿"
_UNPUNCTUATED = lazy_regex(rf"[\w*{SIGNS}](?:.*[\w*{SIGNS}])?")
_HAS_MARK = lazy(r"[-*#@%$&^_•×–—]|[.!][a-z]")


@lru_cache(maxsize=200_000)
def words_of(piece: str) -> tuple[str, ...]:
    """The lower-case words in a run of characters between spaces."""
    piece = piece.replace("İ", "i")  # Python lowers Turkish İ to two characters.
    if (lower := piece.lower()).isalpha():
        return (lower,)
    if _HAS_MARK.search(lower) and (masked := masked_word(lower)):
        return (masked,)
    # `_WORD` would say the same of these, but it is slower.
    if (core := lower.strip(_AROUND)).isalpha() or (core.isascii() and core.isdigit()):
        return (core,)
    if COMPOUND.fullmatch(core):
        return tuple(core.split("-"))
    if "-" in piece or "~" in piece:
        parts = (lower := rejoined(piece)).strip(_AROUND).split("-")
        if all(map(str.isalpha, parts)):
            return tuple(parts)
    found = _WORD(lower).findall(lower)
    return tuple([word.replace(ORDINAL_DOT, ".") for word in found])


def is_figure(word: str) -> bool:
    """A number or a sign: `9mm`, `$20`, `&`. It is written alike in every language."""
    return word[0].isdigit() or word[0] in DIGITS or (word[0] in SIGNS and not word[1:2].isalpha())


def word_spans(piece: str, words: Iterable[str]) -> Iterator[tuple[int, int]]:
    """Where the words of a piece in lower case are written in it."""
    end = 0
    for word in words:
        if (start := piece.find(word, end)) >= 0:
            end = start + len(word)
        else:  # It is written otherwise, as `lo-o-ove` is.
            rest = _UNPUNCTUATED.search(piece, end)
            start, end = rest.span() if rest else (end, end)
        yield start, end


def plain_phrase(phrase: str) -> str:
    """Its words, in lower case, with a space between."""
    pieces = reread_line(mend_characters(phrase))
    return " ".join(word for piece in pieces for word in words_of(piece))
