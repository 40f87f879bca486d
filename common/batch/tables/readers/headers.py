"""Finds a table's header among its first records, below any titles."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..layout import Layout

HEADER_WITHIN = 50  # lines
RowCells = Sequence[Any]


class Header(NamedTuple):
    """A candidate, with the sample of records (by their first line, from 0) that it stands in."""

    line: int
    records: dict[int, RowCells]
    separator: str = ""

    @property
    def cells(self) -> RowCells:
        return self.records[self.line]

    def below(self, end: float = float("inf")) -> list[RowCells]:
        return [cells for line, cells in self.records.items() if self.line < line < end]

    def fitting_share(self) -> float:
        """How many of the records below have its width, empty cells at the end aside."""
        rows, named, width = self.below(), span(self.cells), len(self.cells)
        return sum(named <= len(row) and span(row) <= width for row in rows) / max(len(rows), 1)

    def rows_above(self) -> list[int]:
        """The lines of records that fill every column, as titles do not."""
        width = len(self.cells)
        above = [line for line in self.records if line < self.line]
        full = [line for line in above if _filled(self.records[line]) == width > 1]
        # Beside two columns, a line or two such as `Exported,2024` are titles too.
        return full if width > 2 or len(full) > 2 else []


def span(cells: RowCells) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell != ""), default=0)


def _filled(cells: RowCells) -> int:
    return sum(cell != "" for cell in cells)


def find_header(samples: dict[str, dict[int, RowCells]], layout: Layout) -> Header | None:
    """`samples` has the records that are not empty, as each possible separator would cut them."""
    candidates = [
        Header(line, records, separator)
        for line in range(HEADER_WITHIN)
        for separator, records in samples.items()
        if line in records
    ]
    if not any(layout.match(one.cells) for one in candidates):
        wide = [one for one in candidates if span(one.cells) > 1] or candidates
        first = [one for one in wide if one.line == wide[0].line]
        return max(first, key=lambda one: len(one.cells), default=None)
    best = candidates[0]
    for later in candidates[1:]:
        if _is_likelier(later, best, layout) and _yields(best, later, layout):
            best = later
    return best


def _is_likelier(later: Header, first: Header, layout: Layout) -> bool:
    """It has more of the names that we know, or as many and, unlike a title, the rows' width."""
    rank, first_rank = layout.rank(later.cells), layout.rank(first.cells)
    is_tie = rank == first_rank and layout.accepts(later.cells) and _filled(later.cells) > 1
    return rank > first_rank or (is_tie and first.fitting_share() <= 0.5 < later.fitting_share())


def _yields(first: Header, later: Header, layout: Layout) -> bool:
    """A usable header that has rows stays, whatever a later row or a sung line may look like."""
    if later.line == first.line or not layout.accepts(first.cells):
        return True
    if later.fitting_share() <= 0.5 and len(layout.match(later.cells)) < 3:
        return False
    # Spreadsheets pad a title such as `Lyrics,2024` to the table's width.
    if len(later.cells) == len(first.cells) and span(later.cells) > span(first.cells):
        return True
    return not any(
        span(first.cells) <= len(row) and span(row) <= len(first.cells)
        for row in first.below(later.line)
        if _filled(first.cells) + _filled(row) > 2
    )
