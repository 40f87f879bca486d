"""Which columns a job needs, and the names that people give them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from ...errors import InputError
from .column_names import ARTIST, ID, LYRICS, TITLE

OTHER = "+"  # Leads the names of columns that play no role, so that they clash with nothing.
MOST_COLUMNS = 16_384  # as in a worksheet
USUAL_NAMES = 1000  # the highest `Layout.likeness`
_LONGEST_NAME = 100  # characters of a header that tell its role
_NO_LETTERS = re.compile(r"[\W_]+")


class NoTableError(InputError):
    """A file holds nothing that could be a row."""


def plain(name: object) -> str:
    """A header without letter case, spaces or punctuation: `Song Name` is `song_name`."""
    text = str(name)
    return _plain(text) if len(text) <= _LONGEST_NAME else _plain.__wrapped__(text)


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return _NO_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())


def assignments(texts: Iterable[str], option: str) -> list[tuple[str, str]]:
    found = [text.partition("=") for text in texts]
    for name, equals, _ in found:
        if not (name.strip() and equals):
            raise InputError(f"--{option} takes NAME=VALUE, not {name + equals!r}")
    return [(name.strip(), value.strip()) for name, _, value in found]


@dataclass(frozen=True)
class Layout:
    roles: Mapping[str, Sequence[str]]  # each role's usual headers, the likeliest first
    required: Sequence[str]
    longest: int  # characters in a cell of a role
    batch_rows: int = 500  # read at a time; far more where rows are known to be short
    numbers: Sequence[str] = ()  # the columns that may hold numbers; `OTHER` is all without a role
    counts: Sequence[str] = ()  # those of them whose numbers are usually whole
    unused: Sequence[str] = ()  # large columns, which a reader may leave empty to save time
    takes_column: bool = True  # whether the option `--column` speaks of this table
    joins_lines: bool = True  # whether rows of one sung line each are joined into songs

    def choosing(self, columns: Iterable[str]) -> Self:
        """Apply `--column ROLE=NAME`."""
        chosen = {plain(role): [name] for role, name in assignments(columns, "column")}
        if unknown := chosen.keys() - self.roles.keys():
            raise InputError(f"--column cannot set {min(unknown)}, only {', '.join(self.roles)}")
        taken = {plain(names[0]) for names in chosen.values()}
        roles = {
            role: chosen.get(role) or [name for name in names if plain(name) not in taken]
            for role, names in self.roles.items()
        }
        return replace(self, roles=roles, required=list(dict.fromkeys([*self.required, *chosen])))

    @cached_property
    def _headers(self) -> dict[str, dict[str, int]]:
        """Each role's plain names, with their places in its list."""
        return {
            role: {name: place for place, name in enumerate(dict.fromkeys(map(plain, names)))}
            for role, names in self.roles.items()
        }

    @cached_property
    def _names(self) -> set[str]:
        return {name for usual in self._headers.values() for name in usual}

    def knows(self, name: str) -> bool:
        """Whether it is a header of some role."""
        return _plain(name[:_LONGEST_NAME]) in self._names

    @cached_property
    def _matches(self) -> Callable[[tuple[str, ...]], dict[str, int]]:
        """Each object of a JSON file is matched, and most have the same fields."""
        return lru_cache(maxsize=256)(self._match)

    def match(self, header: Sequence[object]) -> Mapping[str, int]:
        """The position of each role that the header has."""
        return self._matches(tuple([str(name)[:_LONGEST_NAME] for name in header[:MOST_COLUMNS]]))

    def _match(self, header: tuple[str, ...]) -> dict[str, int]:
        names = list(map(_plain, header))
        return {
            role: names.index(min(found, key=usual.__getitem__))
            for role, usual in self._headers.items()
            if (found := [name for name in names if name in usual])
        }

    def accepts(self, header: Sequence[object]) -> bool:
        return self.match(header).keys() >= set(self.required)

    def likeness(self, header: Sequence[object]) -> int:
        """0 if a header lacks a needed column; else the higher, the more usual their names."""
        if not (found := self.match(header)).keys() >= set(self.required):
            return 0
        names = {role: str(header[found[role]]) for role in self.required}
        return USUAL_NAMES - sum(
            2 * self._headers[role][plain(name[:_LONGEST_NAME])] + (name != name.lower())
            for role, name in names.items()
        )

    def holds_numbers(self, column: str) -> bool:
        is_other = column.startswith(OTHER)
        return column in self.numbers or (
            is_other and (OTHER in self.numbers or plain(column) in map(plain, self.numbers))
        )

    def rank(self, header: Sequence[object]) -> tuple[bool, int, bool]:
        """The higher, the likelier that a row is the header, not a title above it."""
        return self.accepts(header), len(self.match(header)), sum(map(bool, header)) > 1

    def columns(self, header: Sequence[object], source: str) -> list[str]:
        """A distinct name per column: its role, or `OTHER` and its header."""
        if len(header) > MOST_COLUMNS:
            raise InputError(f"{source} has more than the limit of {MOST_COLUMNS:,} columns")
        if not self.accepts(header):
            raise self.refusal(header, source)
        roles = {position: role for role, position in self.match(header).items()}
        for position, role in roles.items():
            twins = [name for name in header if plain(name) == plain(header[position])]
            if role in self.required and len(twins) > 1:
                raise InputError(f"{source} has {len(twins)} columns named {twins[0]}: rename one")
        names: dict[str, None] = {}
        for position, cell in enumerate(header):
            name = roles.get(position) or OTHER + (str(cell).strip() or f"column_{position + 1}")
            names[name if name not in names else f"{name}_{position + 1}"] = None
        return list(names)

    def column_for(self, name: str, columns: Sequence[str]) -> str | None:
        """Which of a table's `columns` a user means by a name."""
        for column in columns:
            if column.startswith(OTHER) and plain(column) == plain(name):
                return column
        roles = (role for role, usual in self._headers.items() if plain(name) in [role, *usual])
        return next(roles, None)

    def refusal(self, header: Sequence[object], source: str) -> NoTableError:
        role = next(role for role in self.required if role not in self.match(header))
        wanted = role if len(self.roles[role]) != 1 else repr(self.roles[role][0])
        names = [" ".join(str(name).split())[:30] for name in header if name]
        found = ", ".join(names[:20]) + (", …" if len(names) > 20 else "")
        cure = f"name it with --column {role}=NAME" if self.takes_column else f"head it {role}"
        return NoTableError(
            f"{source} has no {wanted} column (found: {found or 'nothing'}): {cure}"
        )


SONGS = Layout(
    roles={"id": ID, "artist": ARTIST, "title": TITLE, "lyrics": LYRICS},
    required=["lyrics"],
    longest=200_000,
)

PAIRS = Layout(
    roles={
        "a": ["a", "word_a", "phrase_a", "word1", "phrase1"],
        "b": ["b", "word_b", "phrase_b", "word2", "phrase2"],
    },
    required=["a", "b"],
    longest=10_000,
)
LABELLED_PAIRS = replace(
    PAIRS,
    roles={**PAIRS.roles, "rhyme": ["rhyme", "rhymes", "label"], "split": ["split"]},
    required=["a", "b", "rhyme"],
    batch_rows=20_000,
)
GROUPS = Layout(
    roles={"word": ["word"], "rhyme": ["rhyme"], "kind": ["kind"]},
    required=["word", "rhyme", "kind"],
    longest=200,
    batch_rows=20_000,
)
