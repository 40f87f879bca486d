"""versemill's own feature groups. Importing them loads no compiled code and no lexicon."""

from collections.abc import Collection, Sequence

from .group import ADDED, Column, FeatureGroup
from .groups.basics import BASICS as BASICS
from .groups.content import CONTENT
from .groups.metre import METRE
from .groups.rhyme import RHYME
from .groups.structure import STRUCTURE
from .groups.text_type import TEXT_TYPE
from .groups.vocabulary import VOCABULARY

# Every table of scores has `BASICS` besides the groups that are chosen.
DEFAULT_GROUPS = (TEXT_TYPE, VOCABULARY, METRE, RHYME, STRUCTURE, CONTENT)
_OURS = set(map(id, [BASICS, *DEFAULT_GROUPS]))


def is_ours(group: FeatureGroup) -> bool:
    return id(group) in _OURS


def ordered_columns(groups: Sequence[FeatureGroup]) -> list[Column]:
    """The basic columns and the groups', as the output has them."""
    placed = []
    for group in (BASICS, *groups):
        is_added = not is_ours(group)
        placed += [((one.detail, ADDED if is_added else one.order), one) for one in group.columns]
    return [column for _, column in sorted(placed, key=lambda entry: entry[0])]


def groups_with(names: Collection[str]) -> list[FeatureGroup]:
    """The fewest of our groups that give these columns."""
    return [group for group in DEFAULT_GROUPS if any(one.name in names for one in group.columns)]


COLUMNS = {column.name: column for column in ordered_columns(DEFAULT_GROUPS)}
DETAIL = [name for name, column in COLUMNS.items() if column.detail]
FEATURES = [name for name, column in COLUMNS.items() if column.is_figure and not column.detail]
LABELS = [name for name in COLUMNS if name not in FEATURES and name not in DETAIL]
