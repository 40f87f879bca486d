"""Measures a trained model against a table's own labels."""

from ...common.batch.job.job import Job, Stage, lazily
from ...common.batch.tables.stages.definitions import READ, check_tables, write_rows_of
from .spec import EvaluateSpec

JOB = Job(
    summary="Compare a trained model's predictions with a table's own labels.",
    spec=EvaluateSpec,
    stages=[
        READ,
        Stage("predict", "cpu", lazily(__name__, ".work:compare")),
        write_rows_of("predict", work=lazily(__name__, ".work:write_metrics")),
    ],
    check=check_tables,
    verb="judged",
)
