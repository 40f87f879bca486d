"""One song, with its rhymes marked."""

from ...common.batch.job.job import Job, Stage, lazily
from ...common.batch.tables.stages.definitions import all_sources, check_tables
from .spec import ExplainSpec

JOB = Job(
    summary="Show one song with its rhyming syllables coloured, its scheme and its main figures.",
    spec=ExplainSpec,
    stages=[
        Stage(
            "explain",
            "cpu",
            lazily(__name__, ".work:explain"),
            all_sources,
            fresh=True,
        )
    ],
    check=check_tables,
    isolated=False,
)
