"""Words and phrases that rhyme with a given one."""

from ...common.batch.job.job import Job, Stage, lazily
from ...common.batch.tables.stages.definitions import (
    READ_IF_ANY,
    all_chunks,
    check_tables,
    write_rows_of,
)
from .spec import RhymesSpec

JOB = Job(
    summary="List words and two-word phrases that rhyme with a phrase, the best first.",
    spec=RhymesSpec,
    stages=[
        READ_IF_ANY,
        Stage("count", "cpu", lazily(__name__, ".work:count_ends")),
        Stage("search", "cpu", lazily(__name__, ".work:search"), all_chunks),
        write_rows_of("count", "search"),
    ],
    check=check_tables,
    isolated=False,
    verb="found",
    shown=["rhyme", "score", "kind", "syllables"],
)
