"""From the names that a user gives to feature groups: ours, and those of installed packages."""

import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from ...errors import InputError, NotFoundError, describe
from .group import FeatureGroup
from .registry import BASICS, COLUMNS, DEFAULT_GROUPS, is_ours

ENTRY_POINT = "versemill.features"
DEFAULT = "default"
_OURS = {DEFAULT: DEFAULT_GROUPS, BASICS.name: ()} | {one.name: (one,) for one in DEFAULT_GROUPS}
_PIN = "=="
_BESIDE_THE_GROUPS = [
    "id",
    "artist",
    "title",
    "section",
    "section_kind",
    "performer",
    "lyrics",
    "notes",
]


def pinned(choices: Iterable[str]) -> list[str]:
    """The names in one spelling. Another package's group becomes `NAME==VERSION`.

    A run's settings hold these, so every worker can tell whether it has the same group.
    """
    names = _names(choices)
    ours = [DEFAULT] if DEFAULT in names else [name for name in _OURS if name in names]
    others = (name for name in names if name not in _OURS)
    pins = [name if _PIN in name else name + _PIN + _installed(name).version for name in others]
    return [*ours, *pins]


def are_ours(choices: Iterable[str]) -> bool:
    return all(name.strip().lower() in _OURS for choice in choices for name in choice.split(","))


def find_groups(choices: Iterable[str | FeatureGroup]) -> list[FeatureGroup]:
    """Ours come first, in their usual order."""
    groups = list[FeatureGroup]()
    for choice in choices:
        if isinstance(choice, FeatureGroup):
            groups.append(choice)
            continue
        for name in _names([choice]):
            groups += _OURS[name] if name in _OURS else [_installed_as_pinned(name)]
    others = {id(group): group for group in groups if not is_ours(group)}
    return [one for one in DEFAULT_GROUPS if any(one is group for group in groups)] + [
        *others.values()
    ]


def installed_groups() -> Iterator[FeatureGroup]:
    """Those of other packages that can be loaded."""
    for name in sorted(entry_points(group=ENTRY_POINT).names):
        with suppress(InputError):
            yield _installed(name)


def check_clashes(groups: Sequence[FeatureGroup]) -> None:
    """Readers of scores ignore a name's letter case and punctuation, so those count for nothing."""

    def key(name: str) -> str:
        return "".join(filter(str.isalnum, name.casefold()))

    added = [group for group in groups if not is_ours(group)]
    taken = [*_BESIDE_THE_GROUPS, *COLUMNS] if added else []
    owners = {key(name): f"versemill's own column {name}" for name in taken}
    for group in added:
        for name in (column.name for column in group.columns):
            if key(name) in owners:
                raise InputError(
                    f"the column {name} of {group.name} clashes with {owners[key(name)]}: "
                    "give it another name"
                )
            owners[key(name)] = f"the column {name} of {group.name}"


def _names(choices: Iterable[str]) -> list[str]:
    names = list[str]()
    for choice in choices:
        if not isinstance(choice, str):
            raise InputError(f"features: give names of groups, not {type(choice).__name__}")
        names += filter(None, map(str.strip, choice.split(",")))
    if not names:
        raise InputError(f"features: name a group; there are {_known_names()}")
    return list(dict.fromkeys(name.lower() if name.lower() in _OURS else name for name in names))


def _known_names() -> str:
    return ", ".join([*_OURS, *sorted(entry_points(group=ENTRY_POINT).names)])


def _installed_as_pinned(pin: str) -> FeatureGroup:
    name, _, version = pin.partition(_PIN)
    if version and not entry_points(group=ENTRY_POINT, name=name):
        raise NotFoundError(
            f"the feature group {name} is not installed on a machine that scores: "
            "install its package on every worker, and restart them"
        )
    if (group := _installed(name)).version != version and version:
        raise NotFoundError(
            f"the run needs version {version} of the feature group {name}, but a machine that "
            f"scores has {group.version}: install the same one everywhere, and restart the workers"
        )
    return group


@cache
def _installed(name: str) -> FeatureGroup:
    """Its version is that of the code as this process imported it."""
    entries = list(entry_points(group=ENTRY_POINT, name=name))
    if not entries:
        owners = [group.name for group in DEFAULT_GROUPS if name in group.names]
        known = f"it is a column of {owners[0]}" if owners else f"there are {_known_names()}"
        raise InputError(f"there is no feature group {name!r}; {known}")
    if len({entry.value for entry in entries}) > 1:
        places = " and ".join(entry.value for entry in entries)
        raise InputError(f"two packages have a feature group {name} ({places}): uninstall one")
    try:
        group = entries[0].load()
    except Exception as error:
        raise InputError(f"cannot load the feature group {name}: {describe(error)}") from error
    if not isinstance(group, FeatureGroup):
        raise InputError(f"the feature group {name} ({entries[0].value}) is no FeatureGroup")
    return replace(group, name=name, version=_version(entries[0], group))


def _version(entry: EntryPoint, group: FeatureGroup) -> str:
    """It changes with any edit of the package's Python files, released or not."""
    package = sys.modules[entry.module.partition(".")[0]]
    folders = map(Path, getattr(package, "__path__", ()))
    files = [file for folder in folders for file in sorted(folder.rglob("*.py"))]
    digest = hashlib.sha256(str(group.version).encode())
    for file in files or map(Path, filter(None, [package.__file__])):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return f"{entry.dist.version if entry.dist else 0}+{digest.hexdigest()[:12]}"
