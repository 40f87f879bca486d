"""The rows of `score --by`."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...common.lyrics.features.options import Options
from ...common.lyrics.form.sections.excerpts import Excerpts, excerpts
from ...common.lyrics.form.songs import form_of
from ...common.lyrics.text.songs import Runs, Songs

_APART = b"\xff" * 4  # It is in no UTF-8 text, and is no line's number.


def rows_by(
    by: str, texts: pa.ChunkedArray, artists: pa.ChunkedArray, titles: pa.ChunkedArray,
    options: Options,
) -> Excerpts:  # fmt: skip
    form = form_of(texts, options.language, options.overrides, options.repeats)
    acts, names = (column.fill_null("").to_pylist() for column in (artists, titles))
    return excerpts(form.songs, form.sections, acts, names, by)


def keys_of(excerpts: Songs) -> list[bytes]:
    """All of each that can change a score. No song's text is such a key."""
    said = zip(excerpts.absences, excerpts.notes, strict=True)
    notes = pa.array(
        [f"{absence}{own}" if absence or own else "" for absence, own in said], pa.binary()
    )
    lines = pc.binary_join(pa.ListArray.from_arrays(excerpts.song_start, excerpts.lines), "\n")
    parts = _as_bytes(excerpts.marks), _as_bytes(excerpts.stanzas), notes, lines.view(pa.binary())
    return pc.binary_join_element_wise(*parts, _APART).to_pylist()  # type: ignore[no-any-return]


def _as_bytes(runs: Runs) -> pa.Array:
    bounds = runs.start * np.int32(runs.rows[:1].nbytes)
    buffers = [None, pa.py_buffer(bounds), pa.py_buffer(runs.rows)]
    return pa.Array.from_buffers(pa.binary(), len(bounds) - 1, buffers)
