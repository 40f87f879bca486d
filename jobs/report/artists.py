"""Tells which credits name one artist, and which spelling to show."""

import re
from collections.abc import Callable

import pandas as pd

from ...common.lyrics.text.names import artist_key, name_key
from .groupings import Grouping, group_by
from .songs import Songs

_INVERTED = re.compile(r"([^,]+),\s*([^,]+)")
_JOINT = re.compile(r"(, | & )")
_MOST_JOINED = 12


def performers(songs: Songs) -> Grouping:
    """Who each row counts for."""
    if songs.unit == "song":
        return artists(songs.frame.artist)
    if songs.unit == "performer":
        return artists(songs.frame.performer)
    known = set(map(artist_key, songs.frame.artist.unique().tolist()))
    return artists(songs.frame.performer, lambda credit: _shared(credit, known))


def artists(credits: pd.Series, split: Callable[[str], list[str]] = lambda one: [one]) -> Grouping:
    return group_by(credits, split, _keys, _plainness)


def _keys(names: list[str]) -> list[str]:
    """`Ocean, Frank` joins `Frank Ocean` where both occur, so `Tyler, The Creator` is safe."""
    keys = list(map(artist_key, names))
    known, turned = set(keys), dict[str, str]()
    for name, key in zip(names, keys, strict=True):
        if parts := _INVERTED.fullmatch(name):
            other = artist_key(f"{parts[2]} {parts[1]}")
            if other in known and other not in turned:
                turned[key] = other
    return [turned.get(key, key) for key in keys]


def _plainness(name: str) -> int:
    """A name without guests is shown first, then one with capitals, then one without a comma."""
    is_alone = name_key(name).removeprefix("the").removesuffix("the") in artist_key(name)
    return 4 * is_alone + 2 * (name != name.lower()) + ("," not in name)


def _shared(credit: str, known: set[str]) -> list[str]:
    """The names in a section's `A, B & C`. That of a band in the catalog stays whole."""
    pieces, names = _JOINT.split(credit, _MOST_JOINED), []
    while pieces:
        ends = range(len(pieces), 1, -2)
        end = next((end for end in ends if artist_key("".join(pieces[:end])) in known), 1)
        names.append("".join(pieces[:end]))
        pieces = pieces[end + 1 :]
    return names
