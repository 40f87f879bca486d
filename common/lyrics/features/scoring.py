"""Lyrics in, a table of features out. A song's values depend on no other song."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from ...errors import InputError, VersemillError, describe
from ...runtime.kernel import Flags
from ...runtime.rehearsal import compiling_in_parallel
from ..form.songs import Form, written_out
from ..languages.lexicon.frequency_lists import can_segment
from ..languages.registry import DEFAULT, LANGUAGES
from ..text.songs import Lyrics
from .batch import Batch
from .group import Column, FeatureGroup
from .notes import notes_of, reasons_for_gaps
from .options import Options as Options
from .registry import BASICS, DEFAULT_GROUPS, is_ours
from .schema import schema_of

Groups = Sequence[FeatureGroup]
_NO_COLUMNS = str, bytes, Mapping
_DEFAULTS = Options()
_UNBROKEN = "we walk along the road and sing a song about the night until the day is near " * 2
_WARM_UP = ["a warm start\nfor every blart", "the night is long\nand so is the song"]


def prepare(options: Options = _DEFAULTS, groups: Groups = DEFAULT_GROUPS) -> None:
    """Load what the groups need, so that a fault in doing so is not taken for a song's."""
    plain = Options(options.language or DEFAULT.code, options.detail)
    score_lyrics(_WARM_UP, plain, groups)


def score_lyrics(
    texts: pa.Array | Sequence[str], options: Options, groups: Groups = DEFAULT_GROUPS
) -> pa.Table:
    """A row per song, with the basic columns, those of the groups, and `notes`."""
    with compiling_for([options.language], options, groups):
        songs = written_out(texts, options.repeats)
    return score_songs(songs, options, groups)


def score_songs(
    songs: Sequence[Lyrics], options: Options, groups: Groups = DEFAULT_GROUPS
) -> pa.Table:
    """For songs that are written out already, such as the sections of songs."""
    return score_form(Form(songs, options.language, options.overrides), options, groups)


def score_form(form: Form, options: Options, groups: Groups = DEFAULT_GROUPS) -> pa.Table:
    """The songs' languages are the form's, whatever `options` says of them."""
    schema, names = schema_of(groups, options.detail), [group.name for group in groups]
    if not len(form):
        return schema.empty_table()
    batch = Batch(form, options, names)
    with compiling_for(batch.languages, options, groups):
        table = _score(batch, groups, schema)
    # Chinese and Japanese songs are scored again, once their language has told where words end.
    cut = {n: code for n, code in enumerate(batch.languages) if code and can_segment(code, True)}
    if not (cut and options.cjk):
        return table
    places, rows = np.array(list(cut)), np.arange(len(table))
    spaceless = Form(form.written.take(places), options.language, options.overrides)
    again = _score(Batch(spaceless, options, names, [*cut.values()]), groups, schema)
    rows[places] = len(table) + np.arange(len(cut))
    return pa.concat_tables([table, again]).take(rows)


def compiling_for(
    codes: Sequence[str | None], options: Options, groups: Groups
) -> AbstractContextManager[None]:
    """Once a kernel is missing in this block, all are compiled that such songs need."""
    names = [group.name for group in groups]
    return compiling_in_parallel(partial(_rehearse, codes, options.detail, names))


def _rehearse(codes: Sequence[str | None], detail: bool, names: Sequence[str]) -> None:
    """Reach the kernels that our groups of these names need in these languages."""
    groups = [group for group in DEFAULT_GROUPS if group.name in names]
    for code in [code for code in LANGUAGES if code in codes] or [DEFAULT.code]:
        score_lyrics([*_WARM_UP, _UNBROKEN], Options(code, detail), groups)


def _score(batch: Batch, groups: Groups, schema: pa.Schema) -> pa.Table:
    columns: dict[str, pa.Array] = {}
    reasons: list[tuple[str, Flags]] = []
    for group in (*groups, BASICS):  # The basic columns' notes say the least, so they come last.
        try:
            columns |= (own := _columns_of(group, batch))
            reasons += reasons_for_gaps(batch, group, own)
        except (VersemillError, MemoryError):
            raise
        except Exception as error:
            if is_ours(group):
                raise
            raise InputError(f"the feature group {group.name} failed: {describe(error)}") from error
    columns["notes"] = notes_of(batch, reasons)
    return pa.Table.from_arrays([columns[name] for name in schema.names], schema=schema)


def _columns_of(group: FeatureGroup, batch: Batch) -> dict[str, pa.Array]:
    found = group.compute(batch)
    wanted = [one for one in group.columns if batch.options.detail or not one.detail]
    try:
        if not isinstance(found, Mapping):
            raise ValueError(f"it must return a dict of columns, not {type(found).__name__}")
        if unknown := found.keys() - {column.name for column in group.columns}:
            raise ValueError(f"it returned {unknown.pop()!r}, which it does not declare")
        return {column.name: _to_arrow(found, column, len(batch)) for column in wanted}
    except ValueError as error:
        raise InputError(f"the feature group {group.name} is faulty: {error}") from None


def _to_arrow(found: Mapping[str, Any], column: Column, songs: int) -> pa.Array:
    if column.name not in found:
        raise ValueError(f"it did not return {column.name}")
    values, kind = found[column.name], column.arrow_type
    try:
        is_numpy = isinstance(values, np.ndarray)
        if len(values) != songs or (not is_numpy and isinstance(values, _NO_COLUMNS)):
            raise TypeError(f"it has {len(values):,} for {songs:,} songs")
        if is_numpy:
            is_number = column.is_figure and values.dtype.kind == "f"  # That spares the cast.
            values = pa.array(values, kind if is_number else None, from_pandas=True)
        elif not isinstance(values, pa.Array):
            values = pa.array(values, kind if pa.types.is_nested(kind) else None, from_pandas=True)
        if values.type == kind:
            return values
        return pa.nulls(songs, kind) if values.null_count == songs else values.cast(kind)
    except (TypeError, OverflowError, pa.ArrowException) as error:
        raise ValueError(f"{column.name} needs one {kind} value per song: {error}") from None
