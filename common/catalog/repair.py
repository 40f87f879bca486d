"""Makes sense of CSV rows that break the format's rules, where only one reading is possible."""

import csv
import re
from collections.abc import Iterable, Sequence

_SHAPE_FROM_ROWS = 3


def strict_cells(lines: Iterable[str], separator: str) -> list[str] | None:
    """The first record of the lines, if it is well-formed."""
    try:
        return next(csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True), [])
    except csv.Error:
        return None


class Repairer:
    """Knows a table's separator and width, and what its rows have looked like so far."""

    def __init__(self, separator: str, width: int, spaced: bool) -> None:
        self._separator, self._width = separator, width
        sep = re.escape(separator)
        self._field = re.compile(rf' *"((?:[^"]|"")*+)" *(?:{sep}|\Z)|([^"{sep}\n]*)(?:{sep}|\Z)')
        # A sung comma has a space after it, and in most files a separator has none.
        self._sung_comma = None if spaced or separator == "\t" else separator + " "
        self._separator_at_quote = re.compile(rf'{sep}"[^\s"]|"{sep}\S')
        self._rows_seen, self._starts_with_id = 0, True

    def learn(self, cells: Sequence[str]) -> None:
        if self._rows_seen < 50:
            self._rows_seen += 1
            self._starts_with_id &= any(map(str.isdigit, cells[0])) and " " not in cells[0]

    def starts_row(self, lines: Iterable[str], first: str) -> bool:
        """Whether the first of the lines begins a row, and is not one of a song's lines."""
        if self._width == 1:
            return first.startswith('"')
        if self._separator not in first and not first.startswith('"'):
            return False
        before, quote, _ = first.partition('"')
        inside_cell = before.strip(" ") and not before.rstrip(" ").endswith(self._separator)
        if quote and inside_cell and first.count('"') % 2 and self._closes_field(first):
            return False
        if self._sung_comma and before.partition(self._separator)[2].startswith(" "):
            return False
        cells = strict_cells(lines, self._separator)
        if cells is None or len(cells) < self._width:
            # A neighbour that is broken too still opens its quoted cells as a row does.
            opening = self._separator + ("" if self._sung_comma else " ?") + r'"[^\s"]'
            if not re.search(opening.replace("|", r"\|"), first):
                return False
            cells = [first.partition(self._separator)[0].strip('"')]
        return self._fits_first_column(cells[0])

    def _closes_field(self, line: str) -> bool:
        """Whether a line's first quote ends a song, as in `last words",1999`."""
        before, _, after = line.partition('"')
        # With a whole row's separators before it, the quote is rather an inch sign.
        enough = before.count(self._separator) + after.count(self._separator) == self._width - 1
        tight = self._sung_comma is not None and self._sung_comma not in before
        return after[:1] in ("", "\n", self._separator) and not (
            enough and tight and self._separator in before
        )

    def _fits_first_column(self, cell: str) -> bool:
        needs_id = self._starts_with_id and self._rows_seen >= _SHAPE_FROM_ROWS
        return not (needs_id and " " in cell.strip())

    def mend(self, text: str) -> list[str] | None:
        """The cells of a row with quotes that nobody escaped."""
        text = text.removesuffix("\n")
        if '\\"' in text:
            cells = strict_cells([text.replace('\\"', '""')], self._separator)
            if cells and len(cells) == self._width:
                return cells
        quoted = text[1:-1].split(f'"{self._separator}"')
        if text[:1] == text[-1:] == '"' and len(quoted) == self._width > 1:
            return quoted
        return self._around_one_cell(text) or self._never_quoted(text)

    def _around_one_cell(self, text: str) -> list[str] | None:
        before, start = self._leading(text, self._width - 1)
        wanted = self._width - 1 - len(before)
        after, from_end = self._leading(text[start:][::-1], wanted)
        middle = text[start : len(text) - from_end].strip(" ")
        if len(after) < wanted or len(middle) < 2 or not middle[0] == middle[-1] == '"':
            return None
        if self._width > 1 and self._separator_at_quote.search(middle[1:-1]):
            return None  # That may as well be a cell too many.
        return [*before, middle[1:-1], *(cell[::-1] for cell in reversed(after))]

    def _leading(self, text: str, most: int) -> tuple[list[str], int]:
        """The well-formed cells that the text begins with, and where they end."""
        cells, position = list[str](), 0
        while len(cells) < most and (field := self._field.match(text, position)):
            cells.append(field[2] if field[1] is None else field[1].replace('""', '"'))
            position = field.end()
        return cells, position

    def _never_quoted(self, text: str) -> list[str] | None:
        """Some writers quote nothing, so a cell may begin with a quoted word."""
        cells = text.split(self._separator)
        paired = not any(cell.count('"') % 2 for cell in cells)
        return cells if paired and len(cells) == self._width and "\n" not in text else None
