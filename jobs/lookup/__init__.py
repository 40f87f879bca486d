"""Rhyme groups for the words of a catalog."""

from ...common.batch.job.job import Job, Queue, Stage, lazily
from ...common.batch.tables.stages.definitions import (
    READ_IF_ANY,
    all_chunks,
    check_tables,
    write_rows_of,
)
from .spec import LookupSpec


def _queue(spec: LookupSpec) -> Queue:
    return "io" if spec.source == "datamuse" else "cpu"


JOB = Job(
    summary="List the perfect and near rhymes of each word in a catalog, or of phrases.",
    spec=LookupSpec,
    stages=[
        READ_IF_ANY,
        Stage("count", "cpu", lazily(__name__, ".vocabulary:count_words")),
        Stage("vocabulary", _queue, lazily(__name__, ".vocabulary:split"), all_chunks, fresh=True),
        Stage("rhymes", _queue, lazily(__name__, ".groups:find_groups"), fresh=True),
        write_rows_of("count", "rhymes"),
    ],
    check=check_tables,
    isolated=False,
    shown=["word", "rhyme", "kind"],
)
