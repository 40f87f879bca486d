"""A labelled dataset of rhyming and non-rhyming pairs, from rhyme groups."""

from ...common.batch.job.job import Counts, Job, Stage, lazily
from ...common.batch.tables.stages.definitions import all_sources, check_tables, split_sources
from .spec import PairsSpec

JOB = Job(
    summary="Build a dataset of word pairs that rhyme and that do not, on Dask.",
    spec=PairsSpec,
    stages=[
        # The first stage only ties the run to its inputs, for chains to see when they change.
        Stage("inputs", "cpu", lambda spec, part, context: Counts(), split_sources),
        Stage("build", "cpu", lazily(__name__, ".work:build_pairs"), all_sources, fresh=True),
    ],
    check=check_tables,
    shown=["a", "b", "rhyme", "kind", "split"],
)
