"""One song, with its rhymes marked."""

from ...common.catalog.sources import find_sources
from ...common.catalog.stages import check_tables
from ...common.contract.job import Job, Stage, lazily
from .spec import ExplainSpec

JOB = Job(
    summary="Show one song with its rhyming syllables coloured, its scheme and its main figures.",
    spec=ExplainSpec,
    stages=[
        Stage(
            "explain",
            "cpu",
            lazily(__name__, ".work:explain"),
            lambda spec, _: [{"sources": find_sources(spec.inputs())}],
            fresh=True,
        )
    ],
    check=check_tables,
)
