"""Whether pairs of words or phrases rhyme."""

from ...common.batch.job.job import Job, Stage, lazily
from ...common.batch.tables.stages.definitions import READ_IF_ANY, check_tables, write_rows_of
from ...common.learning.models.folder import ModelFolder
from .spec import RhymeSpec


def _check(spec: RhymeSpec, inputs_ready: bool) -> None:
    if spec.model and inputs_ready:
        ModelFolder(spec.model, "rhyme")
    check_tables(spec, inputs_ready)


JOB = Job(
    summary="Say whether two words or phrases rhyme. A score of 0.5 or more is a rhyme.",
    spec=RhymeSpec,
    stages=[
        READ_IF_ANY,
        Stage("rhyme", "cpu", lazily(__name__, ".work:judge_pairs")),
        write_rows_of("rhyme"),
    ],
    check=_check,
    isolated=False,
    verb="scored",
    shown=["a", "b", "score", "kind"],
)
