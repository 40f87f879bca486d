"""A file of songs goes in, a row of lyric features per song comes out."""

import glob
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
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
    if inputs_ready:
        spec.groups()


def _to_remember(spec: ScoreSpec, scored: Sequence[Receipt]) -> list[Json]:
    """A part for each file of the index. Workers with other libraries keep separate memories."""
    batches, songs = defaultdict[str, list[list[str]]](lambda: [[]]), Counter[str]()
    for receipt in scored:
        facts = cast(ScoredFacts, receipt.facts)
        own = batches[memory := facts["memory"]]
        if new := facts["to_remember"]:
            if songs[memory] + new > INDEX_ENTRIES:
                own.append([])
                songs[memory] = 0
            own[-1].append(receipt.key)
            songs[memory] += new
    return [
        {"memory": memory, "parts": parts, "tidy": parts is own[-1]}
        for memory, own in batches.items()
        for parts in own
    ]


def _shown(spec: ScoreSpec) -> list[str]:
    """The user's own columns, and a few of each of our groups."""
    from ...common.lyrics.features.registry import is_ours

    added = []
    with suppress(InputError):  # The run may have been started on another machine.
        groups = (group for group in spec.groups() if not is_ours(group))
        added = [glob.escape(name) for group in groups for name in group.names]
    others = [] if "default" in spec.features else ["text_type", "metre", "syllables"]
    names = ["artist", "title", "section", "performer", "section_kind", "language", "words"]
    return [*names, *added, "mtld", "rhyme_density", "predicted_*", *others]


def _is_lean(options: Json) -> bool:
    from ...common.lyrics.features.choice import are_ours

    return are_ours(options.get("features") or [])


JOB = Job(
    summary="Score each song's vocabulary, metre and rhyme.",
    spec=ScoreSpec,
    stages=[
        *read_in_place("score", lazily(__name__, ".work:score_chunk")),
        Stage("remember", "cpu", lazily(__name__, ".cache:remember"), _to_remember),
        *write_in_pieces("score"),
    ],
    check=_check,
    isolated=False,
    is_lean=_is_lean,
    verb="scored",
    shown=_shown,
)
