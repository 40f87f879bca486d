"""Pronunciations of the words that the dictionary lacks, or of a phrase."""

from ...common.batch.job.job import Job, Queue, Stage, lazily
from ...common.batch.tables.stages.definitions import (
    READ_IF_ANY,
    all_chunks,
    check_tables,
    write_rows_of,
)
from .spec import PronounceSpec


def _queue(spec: PronounceSpec) -> Queue:
    return "io" if spec.llm else "cpu"


JOB = Job(
    summary="List a catalog's unknown words with guesses in IPA, or pronounce a phrase.",
    spec=PronounceSpec,
    stages=[
        READ_IF_ANY,
        Stage("count", "cpu", lazily(__name__, ".unknown:count_unknown")),
        Stage("vocabulary", "cpu", lazily(__name__, ".unknown:split_vocabulary"), all_chunks),
        Stage("pronounce", _queue, lazily(__name__, ".work:pronounce"), fresh=True),
        write_rows_of("count", "pronounce"),
    ],
    check=check_tables,
    isolated=False,
    shown=["word", "ipa", "source", "uses", "language"],
)
