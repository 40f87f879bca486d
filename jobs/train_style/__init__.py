"""Trains a linear model that tells a label, such as genre, from lyrics."""

from ...common.batch.job.job import Job, lazily
from ...common.learning.training.stages import check_training, training_stages
from .spec import StyleSpec

JOB = Job(
    summary="Train a model that tells a label, such as genre, era or artist, from lyrics.",
    spec=StyleSpec,
    stages=training_stages("cpu", lazily(__name__, ".work:train")),
    check=check_training,
    verb="used",
)
