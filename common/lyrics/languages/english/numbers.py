"""Numbers as they are said."""

_SMALL = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
    """.split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SCALES = [(10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")]
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth"} | {
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def say_number(digits: str) -> list[str]:
    """Words for ASCII digits, which may hold thousands commas and a decimal point."""
    whole, point, fraction = digits.partition(".")
    if point:
        return [*say_number(whole), "point", *_one_by_one(fraction)]
    grouped, whole = "," in whole, whole.replace(",", "")
    if whole[0] == "0" or len(whole) > 12 or (len(whole) > 4 and not grouped and whole[-1] != "0"):
        return _one_by_one(whole)
    number = int(whole)
    century, year = divmod(number, 100)
    if not grouped and 1100 <= number < 2100 and not 2000 <= number < 2010:
        ending = ["hundred"] if year == 0 else ["oh"] * (year < 10) + _cardinal(year)
        return _cardinal(century) + ending
    return _cardinal(number)


def as_ordinal(words: list[str]) -> list[str]:
    last = words[-1]
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return [*words[:-1], _ORDINALS.get(last, regular)]


def _one_by_one(digits: str) -> list[str]:
    return [_SMALL[int(digit)] for digit in digits if digit.isdigit()]


def _cardinal(number: int) -> list[str]:
    for size, name in _SCALES:
        if number >= size:
            count, rest = divmod(number, size)
            return [*_cardinal(count), name, *(_cardinal(rest) if rest else [])]
    if number < 20:
        return [_SMALL[number]]
    tens, units = divmod(number, 10)
    return [_TENS[tens - 2], *([_SMALL[units]] if units else [])]
