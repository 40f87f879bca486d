"""Removes what a chord sheet or a ChordPro file adds to the words."""

import re

from .lazy import lazy
from .signs import HEAD_CHARACTERS, loosened, needs

_SUFFIX = (
    r"(?:maj|Maj|min|dim|aug|sus|add|alt|[mM°ºøΔ∆+-]|[#b♯♭/]?(?:1[13]|[245679])"
    r"|\([#b+\-\d,/a-z]{1,10}\)){0,6}+"
)
_ROOT = r"(?:[CFG]is|[A-H][#b♯♭]?)"
_SOLFEGE_ROOT = r"(?:Do|Re|Ré|Mi|Fa|Sol|La|Si|DO|RE|MI|FA|SOL|LA|SI)[#b♯♭]?"
_ANY_ROOT = rf"(?:{_SOLFEGE_ROOT}|{_ROOT})"
_CHORD = rf"(?:{_ANY_ROOT}{_SUFFIX}(?:/{_ANY_ROOT})?\*{{0,3}}|N\.C\.?|N/?C)"
_FILLER = r"[ \t|:/.,%~*()\[\]>–—-]|[x×] ?\d\d?|\d\d?[x×]"
_SECTION = (
    r"(?i:intro|outro|verse|(?:pre-?)?chorus|bridge|solo|interlude|instrumental|riff|ending|coda"
    r"|break|tag|turnaround|chords(?: used)?|вступление|проигрыш)(?: ?\d)?"
)
_CHORD_LINE = lazy(
    rf"(?:{_FILLER})*+(?P<section>{_SECTION})?(?:{_FILLER})*+"
    rf"(?P<chords>(?:{_CHORD}(?![^\W_])(?:{_FILLER})*+)++)"
)
_CHORDS = lazy(_CHORD)
_BARE_NOTE = lazy(rf"(?:{_ANY_ROOT})-?")
_SOLFEGE = lazy(_SOLFEGE_ROOT)
_SPREAD = lazy(r"\S(?: {3}|\t| ?\| ?)[ \t]*+\S")
_FRETS = r"[x\d](?:[ -]?[x\d]){5}"
# Lines that nobody sings, whether or not there are chords around them.
_SETUP = lazy(
    r"[ \t(\[*]*+(?:"
    r"(?i:(?:no capo|capo[: -]*+(?:(?:on|at|the|fret|no|none|capo|[ivx]{1,4}|\d\d?(?:st|nd|rd|th)?"
    r"|first|second|third|fourth|fifth)\b[ .]*+){1,5})(?:\(.{0,40}\))?"
    r"|tuning ?: ?(?:standard|drop|open|half|[a-g#\s,-]{6}).{0,40}"
    r"|(?:standard|drop [a-d]|open [a-g]) tuning(?: ?[(:].{0,30})?"
    r"|(?:tempo|bpm|time(?: signature)?) ?: ?\d{1,3}(?:/\d| ?bpm)?|strum(?:ming)?(?: pattern)? ?:"
    r"[ dux↓↑,/-]*+)"
    rf"|(?i:key|tom|tono|tonart|tonalité|тональность) ?: ?{_CHORD}(?: major| minor)?"
    rf"|(?:{_CHORD}[ :=(\[-]++{_FRETS}[ ,)\]]*+)++"
    r"|(?:[A-Ha-h][#b]? ?[|:]{0,2}|\|)(?=[^\n]*?--)[-\d|][-\d|hpbrstvxX/\\~^()<>*.:= ]{6,}+"
    r")[ \t)\]*.]*+"
)
_SHEET_NOTE = lazy(
    r"\W*+(?:(?:capo(?:traste)?|tuning|key|tempo|strumming|difficulty|chords(?: used)?|tabbed by"
    r"|afinação|cejilla) ?:.*|key of \S+(?: major| minor)?|chords(?: used)?"
    r"|(?:\S+ ){1,8}chords by .*|[dux ↓↑-]{5,}|(?:riff|coda|ending|tag) ?\d?\W*+)",
    re.IGNORECASE,
)
# A quick test of how the first lines start. Only a text that passes it is read line by line.
_SIGN = lazy(
    r"\n[ \t|:(\[]*+(?=[A-ILMNRSTa-h])(?:"
    r"[A-H](?:[#♯♭/\d|]|--|is |b?(?:m|maj|min|dim|sus|add|aug)?(?:\d|[ \t)]*+[\n|/(]"
    r"|[ \t,.-]++[A-Hx](?![ac-ln-rt-z])))|[a-h] ?[|:-][-\d|]|C(?:apo|APO)|capo|Tuning|N\.C"
    r"|(?:Intro|INTRO)[\]: ]++[A-H](?![ac-ln-rt-z])"
    r"|(?:D[oO]|R[eéE]|M[iI]|F[aA]|S[oO][lL]|L[aA]|S[iI])(?:[#\d]|m\s|  ))"
)

_BRACKETED = lazy(rf"\[(?:{_CHORD}|\*[^\[\]\n]{{1,40}})\]")
_ANY_MARK = lazy(
    rf"\[(?:(?:{_CHORD}|[ |:/.()%-]){{1,24}}+|[a-h][#b]?m?7?|[1-7]m?|\*[^\[\]\n]{{1,40}})\]"
)
_IN_OTHER_BRACKETS = lazy(rf"[(<{{]({_CHORD})[)>}}]")
_TAB_MARKUP = lazy(r"\[/?tab\]|\[/ch\]")

_DIRECTIVE = lazy(r"\{ *+([a-z_]++)(?:-[\w!]++)?(?:[: ].*)?\}", re.IGNORECASE)
_KNOWN_DIRECTIVE = lazy(
    r"\{ *+(?:(?:t|st|c|ci|cb|title|subtitle|artist|album|composer|lyricist|copyright|year|key|capo"
    r"|tempo|time|meta|define|comment\w*+) *+:|(?:title|artist|meta|define) "
    r"|start_of_|so[cvbtg]\b)",
    re.IGNORECASE,
)
_BLOCK = lazy(r"(?:(start_of_|so)|end_of_|eo)(\w+)")
_WORDLESS_BLOCKS = frozenset(["t", "tab", "g", "grid", "abc", "ly", "svg", "textblock"])


@needs(r"\{|\[/|\|-", loosened(rf"{_SIGN.pattern}|[\[(<]{_CHORD}[\])>}}]|\[\*"))
def remove_chords(text: str) -> str:
    if "{" in text and _KNOWN_DIRECTIVE.search(text):
        text = _without_marks(_without_directives(text), _ANY_MARK)
    elif "[" in text:
        if "/" in text and ("[/ch]" in text or "[/tab]" in text):
            text = _TAB_MARKUP.sub("", text.replace("[/ch]", "]").replace("[ch]", "["))
        if _BRACKETED.search(text, 0, HEAD_CHARACTERS) and _is_among_words(text):
            text = _without_marks(re.sub(r"(?m)^# .*\n?", "", text), _ANY_MARK)
    if _IN_OTHER_BRACKETS.search(text, 0, HEAD_CHARACTERS // 4):
        chords = _IN_OTHER_BRACKETS.findall(text)
        if len(chords) > 3 and _are_surely_chords(set(chords)):
            text = _without_marks(text, _IN_OTHER_BRACKETS)
    if _SIGN.search(f"\n{text[:HEAD_CHARACTERS]}\n") or ("|" in text and "|-" in text):
        return _without_chord_lines(text)
    return text


def _without_directives(text: str) -> str:
    kept, has_words = [], True
    for line in text.replace("\\\n", "").split("\n"):
        if directive := _DIRECTIVE.fullmatch(line.strip()):
            if block := _BLOCK.fullmatch(directive[1].lower()):
                has_words = not (block[1] and block[2] in _WORDLESS_BLOCKS)
                kept.append("")
        elif has_words and not line.startswith("#"):
            kept.append(line)
    return "\n".join(kept)


def _is_among_words(text: str) -> bool:
    """Alone on their lines, `[A]` and `[B]` name sections."""
    lines = [line.strip() for line in text.split("\n") if _BRACKETED.search(line)]
    return not all(re.fullmatch(r"\[[A-H]\d?\]", line) for line in lines)


def _without_marks(text: str, mark: re.Pattern[str]) -> str:
    """A chord may stand inside a word, and a line of chords does not end a stanza."""
    lines = [mark.subn("", line) for line in text.split("\n")]
    return "\n".join(line for line, marks in lines if not marks or line.strip(" \t|"))


def _are_surely_chords(names: set[str]) -> bool:
    return len(names) > 2 or (len(names) == 2 and not all(map(_BARE_NOTE.fullmatch, names)))


def _without_chord_lines(text: str) -> str:
    lines = text.split("\n")
    setup = {line for line in set(lines) if _SETUP.fullmatch(line)}
    rows = {line: row for line in set(lines) - setup if (row := _CHORD_LINE.fullmatch(line))}
    names = {line: _CHORDS.findall(row["chords"]) for line, row in rows.items()}
    sure = {line for line, row in rows.items() if _is_sure(row, names[line])}
    # `A B C` and `La La` may be sung, so the rest of the sheet decides.
    uses_solfege = any(_SOLFEGE.match(name) for line in sure for name in names[line])
    likely = {line for line in rows if _is_likely(names[line], uses_solfege)}
    count, filled = sum(line in likely for line in lines), sum(map(bool, map(str.strip, lines)))
    is_regular = (
        count > 2
        and 0.25 <= count / filled <= 0.7
        and (len({name for line in likely for name in names[line]}) > 1 or 2 * count >= filled)
        and not any(_is_spelt(lines, at, likely) for at in range(len(lines) - 2))
    )
    if not (sure or is_regular or (setup and likely)):
        return "\n".join(line for line in lines if line not in setup)
    unsung = setup | sure | likely
    return "\n".join(
        line for line in lines if line not in unsung and not _SHEET_NOTE.fullmatch(line)
    )


def _is_sure(row: re.Match[str], names: list[str]) -> bool:
    if len(names) < 2:
        return bool(row["section"])
    is_marked = len(set(names)) > 1 and not all(map(_BARE_NOTE.fullmatch, names))
    return bool(row["section"] or is_marked or _SPREAD.search(row["chords"]))


def _is_likely(names: list[str], uses_solfege: bool) -> bool:
    if any(map(_SOLFEGE.match, names)):
        return uses_solfege and (len(names) == 1 or len(set(names)) > 1)
    return len(names) < 3 or "".join(names) not in "ABCDEFGH"


def _is_spelt(lines: list[str], start: int, likely: set[str]) -> bool:
    """Single letters on lines that follow each other spell a word."""
    return all(line in likely and len(line.strip(" .,")) == 1 for line in lines[start : start + 3])
