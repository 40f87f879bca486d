"""Whether pairs of words or phrases rhyme."""

from collections.abc import Iterable, Sequence

from ...common.catalog.stages import READ, check_tables, split_sources, write_rows_of
from ...common.contract.job import Context, Counts, Job, Json, Receipt, Stage, lazily
from ...common.models.folder import ModelFolder
from .spec import RhymeSpec


def _check(spec: RhymeSpec, inputs_ready: bool) -> None:
    if spec.model and inputs_ready:
        ModelFolder(spec.model, "rhyme")
    check_tables(spec, inputs_ready)


def _split(spec: RhymeSpec, earlier: Sequence[Receipt]) -> Iterable[Json]:
    return split_sources(spec, earlier) if spec.pairs else [{}]


def _read(spec: RhymeSpec, part: Json, context: Context) -> Counts:
    if spec.pairs:
        return READ.work(spec, part, context)
    context.hand_on({"rows": 1})
    return Counts(1)


JOB = Job(
    summary="Say whether two words or phrases rhyme. A score of 0.5 or more is a rhyme.",
    spec=RhymeSpec,
    stages=[
        Stage("read", "cpu", _read, _split),
        Stage("rhyme", "cpu", lazily(__name__, ".work:judge_pairs")),
        write_rows_of("rhyme"),
    ],
    check=_check,
    verb="scored",
    shown=["a", "b", "score", "kind"],
)
