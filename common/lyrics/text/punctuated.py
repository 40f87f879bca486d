"""Restores the lines of lyrics whose line breaks were replaced by commas or full stops."""

import re

# Stops come first: where they alone cut a text into lines, its commas are inside those.
_MARKS = re.compile(r"(?<=[.!?]) (?!\()"), re.compile(r"(?<=[,.!?;]) (?!\()")
_FEWEST_LINES, _FEWEST_WORDS = 4, 20
_LONGEST_USUAL, _LONGEST = 10, 18  # words in a line
_MOST_IN_LONGER = 0.2  # a share of the words; prose has more
# Two pieces are one line if together they are no longer than so many usual pieces, by the words of
# the shorter. Those are the lengths at which half of the commas in songs are inside a line.
_JOINED_UP_TO = {1: 1.25, 2: 1.0}
_LONGER_JOINED_UP_TO = 0.75


def punctuated_lines(text: str) -> list[str]:
    """The lines of a text without line breaks, or none if its punctuation does not mark them."""
    words = text.count(" ") + 1
    if words < _FEWEST_WORDS:
        return []
    for marks in _MARKS:
        if marks is _MARKS[0] and text.count(", ") > sum(map(text.count, ".!?")):
            continue
        pieces = marks.split(text)
        sizes = [piece.count(" ") + 1 for piece in pieces]
        too_long = sum(size for size in sizes if size > _LONGEST)
        if words <= _LONGEST_USUAL * len(pieces) and too_long <= _MOST_IN_LONGER * words:
            lines = _joined(pieces, sizes)
            return lines if len(lines) >= _FEWEST_LINES else []
    return []


def _joined(pieces: list[str], sizes: list[int]) -> list[str]:
    """Put short pieces such as `oh,` and `baby,` back into a line."""
    usual = sum(min(size, _LONGEST) ** 2 for size in sizes) / sum(sizes)
    lines: list[str] = []
    length = 0
    for piece, size in zip(pieces, sizes, strict=True):
        most = _JOINED_UP_TO.get(min(length, size), _LONGER_JOINED_UP_TO) * usual
        if lines and (length + size <= most or not any(map(str.isalnum, piece))):
            lines[-1], length = f"{lines[-1]} {piece}", length + size
        else:
            lines.append(piece)
            length = size
    return [line.strip(", ") for line in lines if any(map(str.isalnum, line))]
