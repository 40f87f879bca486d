"""A file of songs goes in, a row of lyric features per song comes out."""

from collections.abc import Sequence
from typing import cast

from ...common.batch.job.job import Job, Json, Receipt, Stage, lazily
from ...common.batch.tables.stages.definitions import check_tables, write_in_pieces
from ...common.batch.tables.stages.spans import read_in_place
from ...common.errors import InputError
from ...common.learning.models.folder import ModelFolder
from ...common.lyrics.languages.codes import has_cjk_extra
from .spec import INDEX_ENTRIES, ScoredFacts, ScoreSpec


def _check(spec: ScoreSpec, inputs_ready: bool) -> None:
    if spec.cjk and not has_cjk_extra():
        raise InputError("--cjk needs the cjk extra: install versemill[cjk]")
    if spec.rhyme_model and inputs_ready:
        ModelFolder(spec.rhyme_model, "rhyme")
    if spec.style_model and inputs_ready:
        ModelFolder(spec.style_model, "style")
    check_tables(spec, inputs_ready)


def _to_remember(spec: ScoreSpec, scored: Sequence[Receipt]) -> list[Json]:
    batches, songs = [list[str]()], 0
    for receipt in scored:
        if new := cast(ScoredFacts, receipt.facts)["to_remember"]:
            if (songs := songs + new) > INDEX_ENTRIES:
                batches, songs = [*batches, []], new
            batches[-1].append(receipt.key)
    return [{"parts": parts, "tidy": len(batches) == 1} for parts in batches]


def _to_tidy(spec: ScoreSpec, remembered: Sequence[Receipt]) -> list[Json]:
    """Where several parts added to the index, it is tidied once they all have."""
    return [{"parts": [], "tidy": True}] * (len(remembered) > 1)


_REMEMBER = lazily(__name__, ".cache:remember")
JOB = Job(
    summary="Score each song's vocabulary, metre and rhyme.",
    spec=ScoreSpec,
    stages=[
        *read_in_place("score", lazily(__name__, ".work:score_chunk")),
        Stage("remember", "cpu", _REMEMBER, _to_remember),
        Stage("tidy", "cpu", _REMEMBER, _to_tidy, fresh=True),
        *write_in_pieces("score"),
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
