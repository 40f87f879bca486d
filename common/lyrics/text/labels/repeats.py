"""The marks that say how often a line or a section is sung: `(x2)`, `(bis)`, `|: … :|`."""

import re
from collections.abc import Iterator

from ..lazy import lazy
from ..sieve import Triggers

_COUNT, _BY = "[0-9]{1,2}", "[x×х]"
_TIMES_WORD = (
    r"times|раза?|рази|разів|р\.|veces|vezes|volte|fois|mal|razy|kr[aá]t|keer|maal|ggr|gånger"
    "|kez|defa|kere|kali|puta|ori"
)
_SHORT = rf"{_BY} ?[0-9]{{1,9}}|{_COUNT} ?{_BY}"
_LONG = rf"{_COUNT}[ -]?(?:{_TIMES_WORD})"
TIMES = f"{_LONG}|{_SHORT}"
# `(two times)` is missing, since it is usually sung.
_SPELLED = (
    "bis|ter|twice|thrice|(?:два|три|четыре) раза|дважды|трижды|двічі|(?:dos|tres|cuatro) veces"
    "|(?:duas|três|quatro) vezes|(?:due|tre|quattro) volte|(?:deux|trois|quatre) fois"
    "|(?:zwei|drei|vier) ?mal|(?:dwa|trzy) razy|(?:dva|tři)krát"
)
_AGAIN = (
    r"repeat|rpt\.?|повтор(?:ить)?|(?:se )?repite|repetir|repete|ripeti|répéter|wiederholen|wdh\.?"
    "|opakovat|powtórz|bis"
)
_MARK = rf"(?:(?:{_AGAIN}) )?(?:{TIMES}|[0-9]{{3,9}} ?{_BY}|{_SPELLED})|{_AGAIN}"
_SIGN = r"[|‖/\[]{1,2}:(?: |$)|(?:^| ):[|‖/\]]{1,2}|\|:|:\||:,:|[𝄆𝄇]"
PATTERN = (
    rf"\( ?(?:{_MARK}) ?\)|/(?:{TIMES}|bis)/"
    rf"|(?:^| )(?P<short>(?:(?:{_AGAIN}) )?(?:{_SHORT}))$"
    rf"|(?:^| -|[–—}}|]) ?(?:{_LONG})$|[)\].!?] ?(?P<long>{_LONG})$|{_SIGN}"
)
_PATTERN, _WHOLE = lazy(PATTERN, re.IGNORECASE), lazy(_MARK, re.IGNORECASE)
_TRIGGER = Triggers(f"(?i:{PATTERN})")
_TIMES = lazy(rf"(?<![^\W_])(?:{TIMES}|\d{{3,9}} ?{_BY}|{_SPELLED})(?![^\W_])", re.IGNORECASE)
_SAYS_AGAIN = lazy(rf"(?<!\w)(?:{_AGAIN})(?!\w)", re.IGNORECASE)
# A trigger for `times_in` and `says_again`.
IN_LABEL = rf"{TIMES}|\d ?{_BY}|(?:^|[^a-z])(?:{_SPELLED}|{_AGAIN})(?:$|[^a-z])"
_THREE = "ter", "thrice", "tr", "tř", "три", "drei"
_FOUR = "четыре", "cuatro", "quat", "vier"
# After one of these, `X5` is a model or a size.
_BEFORE_NOUN = frozenset(
    """
    a an the my your his our their that's new black white red blue big old tinted model size
    bmw beamer beemer bimmer benz jaguar jag iphone galaxy xbox un une el mi tu mon ton ein einen
    mein meinen meinem dem im der бмв на в мой моём
    """.split()
)


def is_repeat(text: str) -> bool:
    return bool(_WHOLE.fullmatch(text.strip()))


def times_in(text: str) -> int:
    """How often a mark or a label says that its words are sung in all, or 0 if it does not say."""
    if not (found := _TIMES.search(text)):
        return 0
    if digits := re.search("[0-9]+", said := found[0].lower()):
        return int(digits[0])
    return 4 if said.startswith(_FOUR) else 3 if said.startswith(_THREE) else 2


def says_again(text: str) -> bool:
    """Whether it has a word such as `repeat`."""
    return bool(_SAYS_AGAIN.search(text))


def repeat_marks(line: str) -> Iterator[tuple[int, int]]:
    """Where they stand in a line that has no spaces at its end."""
    for found in _PATTERN.finditer(line) if _TRIGGER.found_in(line) else ():
        start, end = found.span(found.lastgroup or 0)
        before = line[max(start - 60, 0) : start].split()
        if found["short"] and before and _names_a_thing(before, found["short"]):
            continue
        said = found[0].strip("() ").lower()
        if said[:1].isalpha() and not re.search("[0-9]", said):
            echoed = " ".join(before).lower().rstrip(",.!?")
            if f" {echoed}".endswith(f" {said}"):  # think twice (twice)
                continue
        yield start, end


def _names_a_thing(before: list[str], mark: str) -> bool:
    follows_name = len(before) > 1 and before[-1][0].isupper() and before[-1].isalpha()
    is_prose = any(map(str.islower, before))
    return before[-1].lower() in _BEFORE_NOUN or (mark[0] == "X" and follows_name and is_prose)
