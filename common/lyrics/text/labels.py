"""Tells section labels, speakers' names and repeat marks from words that are sung."""

import re
from functools import lru_cache

from .lazy import lazy

_SURE = (
    r"(?:(?:pre|post)[- ]?)?(?:chorus|verse)|(?:pre|post)[- ]?(?:hook|bridge|refrain)|intro|outro"
    r"|interlude|instrumental(?: break)?|(?:guitar|sax|saxophone|piano|drum|bass) solo"
    r"|(?:пред|пост)?-?припев|приспів|куплет|бридж|интро|аутро|estribillo|(?:pre|post)-?coro"
    r"|(?:pré-|pós-)?refrão|pré-refrain|ritornello|strophe|e?strofa|zwrotka|refren|nakarat"
)
# Also everyday words, so they are labels only with a number, brackets or a colon.
_EVERYDAY = r"hook|bridge|refrain|solo|repeat|spoken|skit|coro|verso|couplet|puente|ponte?|проигрыш"
NUMBER = r"#? ?\d{1,2}|one|two|three|four|five|six|i{1,3}|iv"
TIMES = r"[x×] ?\d{1,2}|\d{1,2} ?(?:[x×]|times)"
_LABEL = lazy(
    rf"(?P<open>[-*=_(<{{\[ ]{{0,8}})(?:repeat )?(?:\d(?:\.|st|nd|rd|th) ?|first |second |third )?"
    rf"(?:(?P<sure>{_SURE})|(?P<everyday>{_EVERYDAY}))(?![^\W\d])"
    rf"(?P<number>[ -]?(?:{NUMBER})(?!\w))?"
    rf"(?P<times> ?\(?(?:{TIMES}|(?<=\()repeat|(?:to|till?|until|and) fade)\)?)?"
    r"(?P<close>[-*=_)>}\]. ]{0,8}:?[)\]]?)",
    re.IGNORECASE,
)
# The first four letters of each label that may stand without brackets.
LABEL_STARTS = frozenset(
    """
    pre- prec preh preb prer prev post chor vers intr outr inte inst guit saxo pian drum bass прип
    купл estr refr rito stro hook brid solo repe spok skit coro coup firs seco thir пред пост прис
    брид интр аутр прои pré- pós- zwro naka puen pont
    """.split()
) | {"pre ", "sax "}
_KEYWORD = lazy(
    rf"^\W*(?:\w+\W+){{0,2}}(?:{_SURE}|{_EVERYDAY}|produced by|directed by|letra de|paroles de"
    r"|songtext zu|текст песни|testo di)\b|가사|歌詞|lyrics are found",
    re.IGNORECASE,
)
LONGEST_BRACKETED = 300  # characters
BRACKETED = lazy(rf"[\[{{]([^\[\]{{}}\n]{{0,{LONGEST_BRACKETED}}})[\]}}]")
REPEAT_MARK = lazy(rf"\((?:repeat )?(?:{TIMES})\)|\(repeat\)|(?<!\S)[x×]\d$|^\dx$", re.IGNORECASE)
HAS_WORD = lazy(r"[^\W_]")
_LETTER = lazy(r"[^\W\d_]")
_JOINERS = frozenset(["and", "with", "the", "of", "feat.", "ft.", "both", "all"])


def _is_names(text: str) -> bool:
    return not any(word[0].islower() and word not in _JOINERS for word in text.split())


@lru_cache(maxsize=4096)
def _is_heading(inside: str) -> bool:
    return (
        len(inside.split()) <= 3
        or inside.endswith(":")
        or _is_names(inside)
        or bool(_KEYWORD.search(inside))
    )


def without_brackets(line: str) -> tuple[str, bool]:
    """Return the line less its notes in square or curly brackets, and whether one led it."""
    starts_section = False

    def replace(found: re.Match[str]) -> str:
        nonlocal starts_section
        inside, start, end = found[1], found.start(), found.end()
        if not _LETTER.search(inside):
            return " "
        in_word = line[start - 1 : start].isalpha() or line[end : end + 1].isalpha()
        if in_word and len(inside) <= 4 and inside.islower() and not REPEAT_MARK.match(inside):
            return inside
        if start == 0 and _is_heading(inside):
            starts_section = True
            return " "
        return " " if " " not in inside or _KEYWORD.search(inside) else f" {inside} "

    return BRACKETED.sub(replace, line), starts_section


def after_label(line: str, starts_stanza: bool) -> str | None:
    """Return what is sung after a label such as `Chorus:`, or None if the line has no label."""
    label = _LABEL.match(line)
    if label is None:
        return None
    rest = line[label.end() :].strip()
    opened, closed = label["open"].strip(), label["close"].strip(". ")
    if not rest:
        marked = opened or closed or label["number"] or label["times"]
        leads = starts_stanza and (label["everyday"] or "").lower() not in ("solo", "repeat")
        return "" if label["sure"] or marked or leads else None
    if ":" in closed or (opened and closed) or (label["sure"] and label["number"] and closed):
        inside_brackets = opened and not closed.strip(":-")
        return "" if inside_brackets or _is_names(rest) else rest
    return None


@lru_cache(maxsize=4096)
def mend_line(line: str, starts_stanza: bool) -> tuple[str, bool]:
    """What is sung in a line, and whether the next sung line starts a stanza.

    `lines.py` sends here only the lines that may have a mark, so a new mark needs a sign there.
    """
    if not (line := " ".join(line.split())):
        return "", True
    if "[" in line or "{" in line:
        line, starts_section = without_brackets(line)
        starts_stanza |= starts_section
        if line == " ":
            return "", starts_stanza
    if (rest := after_label(line.strip(), starts_stanza)) is not None:
        line, starts_stanza = rest, True
    if "(" in (line := line.strip()) or line[-1:].isdigit() or len(line) == 2:
        line = REPEAT_MARK.sub(" ", line)
    line = " ".join(line.split())
    return line if HAS_WORD.search(line) else "", starts_stanza
