"""Listeners' profiles, and a ranked list of items for each listener."""

from collections.abc import Sequence

from ...common.batch.job.job import Job, Json, Receipt, Stage, lazily
from ...common.batch.tables.readers.precheck import check_sources
from ...common.batch.tables.readers.sources import find_sources
from ...common.batch.tables.stages.definitions import earlier_part, write_rows_of
from ...common.batch.tables.writers.destination import check_destination
from .specs import ListeningSpec, ProfilesSpec, RecommendSpec


def _check(spec: ListeningSpec, inputs_ready: bool) -> None:
    layouts = spec.layouts()
    if spec.out:
        sources = find_sources(spec.inputs()) if inputs_ready else []
        check_destination(spec.out, [source.place for source in sources] or spec.inputs())
    if inputs_ready:
        for name in spec.input_fields():
            check_sources(find_sources(getattr(spec, name)), layouts[name], spec.encoding, [])


def _sources(spec: ListeningSpec, earlier: Sequence[Receipt]) -> list[Json]:
    return [{name: find_sources(getattr(spec, name)) for name in spec.input_fields()}]


PROFILES = Job(
    summary="Give each listener a profile of item features, and weights for them, on Dask.",
    spec=ProfilesSpec,
    stages=[
        Stage("prepare", "cpu", lazily(__name__, ".profiles:prepare"), _sources),
        Stage("profile", "cpu", lazily(__name__, ".profiles:write_profiles"), earlier_part, True),
    ],
    check=_check,
    shown=["user_id", "items", "plays", "profile_*"],
)
RECOMMEND = Job(
    summary="Rank items for each listener, also those that nobody has played.",
    spec=RecommendSpec,
    stages=[
        Stage("prepare", "cpu", lazily(__name__, ".work:prepare"), _sources),
        Stage("rank", "cpu", lazily(__name__, ".work:rank_block")),
        write_rows_of("prepare", "rank"),
    ],
    check=_check,
    shown=["*"],
)
