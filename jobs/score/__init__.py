"""A file of songs goes in, a row of lyric features per song comes out."""

from collections.abc import Iterator, Sequence
from typing import cast

from ...common.batch.job.job import Job, Json, Receipt, Stage, lazily
from ...common.batch.tables.stages.definitions import READ, check_tables, write_rows_of
from ...common.errors import InputError
from ...common.learning.models.folder import ModelFolder
from ...common.lyrics.languages.codes import has_cjk_extra
from .spec import ScoredFacts, ScoreSpec

_SEGMENT_BYTES = 16 << 20


def _check(spec: ScoreSpec, inputs_ready: bool) -> None:
    if spec.cjk and not has_cjk_extra():
        raise InputError("--cjk needs the cjk extra: install versemill[cjk]")
    if spec.rhyme_model and inputs_ready:
        ModelFolder(spec.rhyme_model, "rhyme")
    if spec.style_model and inputs_ready:
        ModelFolder(spec.style_model, "style")
    check_tables(spec, inputs_ready)


def _segments(spec: ScoreSpec, scored: Sequence[Receipt]) -> Iterator[Json]:
    parts, size = [], 0
    for receipt in scored:
        if new := cast(ScoredFacts, receipt.facts)["bytes_to_remember"]:
            parts.append(receipt.key)
            size += new
        if size >= _SEGMENT_BYTES:
            yield {"parts": parts, "tidy": False}
            parts, size = [], 0
    yield {"parts": parts, "tidy": True}


JOB = Job(
    summary="Score each song's vocabulary, metre and rhyme.",
    spec=ScoreSpec,
    stages=[
        READ,
        Stage("score", "cpu", lazily(__name__, ".work:score_chunk")),
        Stage("remember", "cpu", lazily(__name__, ".cache:remember"), _segments),
        write_rows_of("score"),
    ],
    check=_check,
    isolated=False,
    verb="scored",
    shown=[
        "artist",
        "title",
        "section",
        "performer",
        "language",
        "words",
        "mtld",
        "rhyme_density",
        "predicted_*",
    ],
)
