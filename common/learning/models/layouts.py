"""The columns that a model reads. This loads with the command line."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ...batch.tables.layout import LABELLED_PAIRS, PAIRS, SONGS, Layout, plain
from .folder import ModelRecord

_LONGEST_CLASS_FILE = 50_000_000  # characters
LabelFromFilename = Annotated[
    bool,
    Field(description="A file's name is the label, and each stanza of a text file an example."),
]


def table_layout(columns: Iterable[str], categories: Iterable[str]) -> Layout:
    """A column's role is its name without case or punctuation."""
    roles = {plain(name): [name] for name in columns}
    others = {
        role: [name for name in SONGS.roles[role] if plain(name) not in roles]
        for role in ("id", "artist")
    }
    numbers = sorted(roles.keys() - map(plain, categories))
    return Layout(others | roles, list(roles), longest=10_000, batch_rows=2000, numbers=numbers)


def style_layout(label_from_filename: bool) -> Layout:
    return replace(SONGS, longest=_LONGEST_CLASS_FILE) if label_from_filename else SONGS


def model_layout(record: ModelRecord, with_targets: bool) -> Layout:
    if record.kind == "rhyme":
        pairs = LABELLED_PAIRS if with_targets else PAIRS
        return replace(pairs, roles={"id": ["id"], **pairs.roles})
    if record.kind == "style":
        return SONGS
    columns = record.settings["inputs"] + record.settings["targets"] * with_targets
    numbers = {one["source"] for one in columns if one["categories"] is None or one["edges"]}
    sources = [one["source"] for one in columns]
    return table_layout(sources, set(sources) - numbers)
