"""Mends the characters of a text: markup, wrong decodings, invisible and look-alike letters."""

import re
import unicodedata
from collections.abc import Callable

from ..lazy import lazy
from .markup import remove_markup

_EXCEL_ESCAPE = lazy(r"(?:_x005F)?_x(00[0-9A-F]{2}|20[0-9A-F]{2})_", re.IGNORECASE)
_UNICODE_ESCAPES = lazy(r"(?:\\u[0-9a-fA-F]{4})+")
_ENTITY = lazy(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_COLOUR_CODE = lazy(r"\x1b\[[0-9;]*m")
_CONTROL = dict.fromkeys([*range(9), *range(14, 28), 127])
_INVISIBLE = lazy("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_APOSTROPHE = lazy("[‘’‛ʼ′´]")
_ASCII = bytes(range(128))
# No pass changes these, nor are they what a wrong decoding starts with.
_USUAL = frozenset("’“”„«»—–…¡¿" + "".join(map(chr, range(0xC0, 0x180)))) - set("âÄÂÃÐÑ")
# NFC leaves Latin and Cyrillic letters and most punctuation alone.
_MAY_COMPOSE = lazy("[^\x80-\u02ff\u0400-\u0482\u2002-\u206f]")
_WIDE_OR_LIGATURE = lazy("[\ufb00-\ufb06\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]")
_REPLACEMENTS: list[tuple[re.Pattern[str], Callable[[str], str]]] = [
    (_INVISIBLE, lambda _: ""),
    (_APOSTROPHE, lambda _: "'"),
    (_WIDE_OR_LIGATURE, lambda character: unicodedata.normalize("NFKC", character)),
]
# How UTF-8 looks when it was read as a Western or Cyrillic code page.
# Each pattern is kept under a letter of its own, and starts with one letter, which `re` finds fast.
_AS_CYRILLIC = "[°-»Ђ-Џђ-џ‚-™]"
_MOJIBAKE = {
    "â": lazy("â€"),
    "Ђ": lazy("вЂ"),
    "Ä": lazy("‚Ä"),
    **{lead: lazy(f"{lead}[\x80-\xbf€-™]") for lead in "ÂÃÐÑ"},
    **{lead: lazy(f"{lead}{_AS_CYRILLIC}[РС]{_AS_CYRILLIC}") for lead in "РС"},
}

_CYRILLIC_TWINS = "аеорсухіјѕАВЕКМНОРСТХІЈЅ"
_LATIN_TWINS = "aeopcyxijsABEKMHOPCTXIJS"
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_CYRILLIC = lazy("[\u0400-\u04ff]")
_ONLY_CYRILLIC = lazy(f"(?![{_CYRILLIC_TWINS}])[\u0400-\u04ff]")
_NOT_LATIN = bytes(byte for byte in range(256) if not bytes([byte]).isalpha())
_ONLY_LATIN = lazy(f"(?![{_LATIN_TWINS}])[a-zA-Z]")
_MIXED = lazy("[a-zA-Z][\u0400-\u04ff]|[\u0400-\u04ff][a-zA-Z]")
_MIXED_WORD = lazy(rf"(?<![^\W\d_])(?=[^\W\d_]*?(?:{_MIXED.pattern}))[^\W\d_]+")


def mend_characters(text: str) -> str:
    if "_" in text:
        text = _EXCEL_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    if "\\" in text:
        text = _UNICODE_ESCAPES.sub(_unescaped, text).replace("\\'", "'").replace("\\t", " ")
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = remove_markup(text)
    if "\x1b" in text or "\x00" in text or "\x1a" in text:
        text = _COLOUR_CODE.sub("", text).translate(_CONTROL)
    plain = text.replace("’", "'")
    if not (plain.isascii() or _USUAL.issuperset(present := _distinct(text))):
        plain = _mend_letters(text, present).replace("’", "'")
    return plain.replace("`", "'")


def _character(entity: re.Match[str]) -> str:
    import html  # Its table of names is slow to load.

    return html.unescape(entity[0])


def _unescaped(escapes: re.Match[str]) -> str:
    return bytes.fromhex(escapes[0].replace("\\u", "")).decode("utf-16-be", "replace")


def _distinct(text: str) -> str:
    """The characters outside ASCII. In UTF-8 they have no byte in common with it."""
    others = text.encode(errors="replace").translate(None, _ASCII).decode()
    return "".join(set(others))


def _mend_letters(text: str, present: str) -> str:
    """The few distinct characters that are `present` tell which passes over the text are needed."""
    if any(_MOJIBAKE[letter].search(text) for letter in _MOJIBAKE.keys() & present):
        import ftfy

        text = "\n".join(map(ftfy.fix_encoding, text.split("\n")))
        present = _distinct(text)
    for pattern, replacement in _REPLACEMENTS:
        for character in pattern.findall(present):
            text = text.replace(character, replacement(character))
    if _MAY_COMPOSE.search(present):
        text = unicodedata.normalize("NFC", text)
    if not _CYRILLIC.search(present):
        return text
    if not _ONLY_CYRILLIC.search(present) and _ONLY_LATIN.search(text):
        for twin in _CYRILLIC.findall(present):
            text = text.replace(twin, twin.translate(_TO_LATIN))
        return text
    if not (latin := len(text.encode(errors="replace").translate(None, _NOT_LATIN))):
        return text
    lines = text.split("\n")
    mixed = [at for at, line in enumerate(lines) if not line.isascii() and _MIXED.search(line)]
    if not mixed:
        return text
    mostly_latin = latin >= sum(map(text.count, _CYRILLIC.findall(present)))
    for at in mixed:
        lines[at] = _MIXED_WORD.sub(lambda word: _in_one_script(word[0], mostly_latin), lines[at])
    return "\n".join(lines)


def _in_one_script(word: str, mostly_latin: bool) -> str:
    may_be_latin, may_be_cyrillic = not _ONLY_CYRILLIC.search(word), not _ONLY_LATIN.search(word)
    if may_be_latin and (mostly_latin or not may_be_cyrillic):
        return word.translate(_TO_LATIN)
    return word.translate(_TO_CYRILLIC) if may_be_cyrillic else word
