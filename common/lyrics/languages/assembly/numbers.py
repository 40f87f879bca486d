"""Says numbers in a language other than English: amounts, ordinals, years and Roman numerals."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ...text.lazy import lazy
from ...text.tokens.roman import OF_RULER, split_numeral
from ...text.tokens.words import SIGNS
from .number_words import number_words

# Words, and in braces the CLDR's rule sets less their `spellout-`: "der {ordinal}". Or a function
# that gives such a text for a number.
Form = str | Callable[[int], str]
CARDINAL = "{numbering}"
_LONGEST, _YEARS = 12, range(1100, 2100)
_CURRENCIES = "$£€¥₽"
_RULE_SET = lazy(r"\{([a-z-]+)\}")
_PRICE = lazy(rf"^([{_CURRENCIES}])(\d[\d.,]*)")
_CENTS = lazy(rf"[.,](\d\d)([{_CURRENCIES}])$")
_LETTERS = r"(?:[^\W\d_]|['\u0300-\u036f])+"
_PART = lazy(
    r"(?P<digits>\d+(?:[.,]\d{3}(?!\d))*)(?:,(?P<fraction>\d+))?"
    rf"(?:[-.]?(?P<after>{_LETTERS}|[{SIGNS}]|\.$))?|[{SIGNS}]|{_LETTERS}"
)


@dataclass(frozen=True)
class Numbers:
    point: str = ""  # the word for the decimal comma
    # For what is written after the digits, with spaces between its spellings, how both are said:
    # {"e ème": "{ordinal}", "h": "{cardinal-feminine} heures"}. "." is the dot of `3. Mai`.
    endings: Mapping[str, Form] = field(default_factory=dict)
    year: Form = CARDINAL  # four digits alone, from 1100 to 2099
    roman: Form = CARDINAL
    ruler: Form = CARDINAL  # a Roman numeral after a ruler's name
    unsaid: str = ""  # a pattern for what the CLDR says and singers do not: "^ein(?=hundert)"


class NumberReader:
    def __init__(
        self, code: str, numbers: Numbers, signs: Mapping[str, str], plural: Callable[[int], int]
    ) -> None:
        self._code, self._numbers, self._signs, self._plural = code, numbers, signs, plural
        self._endings = {
            ending: form for some, form in numbers.endings.items() for ending in some.split()
        }

    def say(self, written: str) -> list[str]:
        """The words for a token's digits and signs, between its runs of letters."""
        number, mark = split_numeral(written)
        if number:
            form = self._numbers.ruler if mark == OF_RULER else self._numbers.roman
            return self._in_words(number, self._endings.get(mark, form) if mark == "." else form)
        if len(written) == 4 and written.isdecimal() and int(written) in _YEARS:
            return self._in_words(int(written), self._numbers.year)
        written = _CENTS.sub(r"\2\1", _PRICE.sub(r"\2\1", written)).replace("€00", "€")
        return [word for part in _PART.finditer(written) for word in self._say_part(part)]

    def _say_part(self, part: re.Match[str]) -> list[str]:
        if not part["digits"]:
            return self._sign(part[0], 0)
        digits, after = re.sub("[.,]", "", part["digits"]), part["after"] or ""
        count = int(digits) if len(digits) <= _LONGEST else 0
        if part["fraction"]:
            said = [*self._count(digits), *self._numbers.point.split()]
            return said + self._count(part["fraction"]) + self._sign(after, 2)
        if count and after in self._endings:
            return self._in_words(count, self._endings[after])
        return self._count(digits) + self._sign(after, count)

    def _sign(self, written: str, count: int) -> list[str]:
        """A sign agrees with the number before it. Letters are left as they are."""
        if not written or written not in SIGNS:
            return written.strip(".").split()
        forms = self._signs.get(written, "").split("|")
        return forms[min(self._plural(count), len(forms) - 1)].split()

    def _count(self, digits: str) -> list[str]:
        """A long number is read digit by digit, as is one that begins with 0."""
        numbers = digits if len(digits) > _LONGEST or int(digits[0]) == 0 else [digits]
        return [word for number in numbers for word in self._in_words(int(number), CARDINAL)]

    def _in_words(self, number: int, form: Form) -> list[str]:
        def spelled(rules: re.Match[str]) -> str:
            return re.sub(self._numbers.unsaid, "", number_words(number, rules[1], self._code))

        text = _RULE_SET.sub(spelled, form if isinstance(form, str) else form(number))
        return re.findall(r"[^\W\d]+", text)


def cardinal(number: int, code: str) -> str:
    """For a form that says a number in parts."""
    return number_words(number, "numbering", code)
