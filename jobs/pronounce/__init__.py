"""Pronunciations of the words that the dictionary lacks, or of a phrase."""

from collections.abc import Iterable, Sequence

from ...common.catalog.stages import READ, check_tables, split_sources, write_rows_of
from ...common.contract.job import Context, Counts, Job, Json, Queue, Receipt, Stage, lazily
from .spec import PronounceSpec


def _split(spec: PronounceSpec, earlier: Sequence[Receipt]) -> Iterable[Json]:
    return split_sources(spec, earlier) if spec.catalog else [{}]


def _read(spec: PronounceSpec, part: Json, context: Context) -> Counts:
    return READ.work(spec, part, context) if spec.catalog else Counts(1)


def _counted(spec: PronounceSpec, counted: Sequence[Receipt]) -> list[Json]:
    return [{"parts": [receipt.key for receipt in counted]}]


def _queue(spec: PronounceSpec) -> Queue:
    return "io" if spec.llm else "cpu"


JOB = Job(
    summary="List a catalog's unknown words with guesses in IPA, or pronounce a phrase.",
    spec=PronounceSpec,
    stages=[
        Stage("read", "cpu", _read, _split),
        Stage("count", "cpu", lazily(__name__, ".unknown:count_unknown")),
        Stage("vocabulary", "cpu", lazily(__name__, ".unknown:hand_out"), _counted),
        Stage("pronounce", _queue, lazily(__name__, ".work:pronounce"), fresh=True),
        write_rows_of("count", "pronounce"),
    ],
    check=check_tables,
    shown=["word", "ipa", "source", "uses"],
)
