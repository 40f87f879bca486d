"""Trains one network that predicts several of a table's columns from others."""

from ...common.batch.job.job import Job, lazily
from ...common.learning.training.stages import check_training, require_torch, training_stages
from .spec import TracksSpec

JOB = Job(
    summary="Train a network that predicts some of a table's columns from others.",
    spec=TracksSpec,
    stages=training_stages("gpu", lazily(__name__, ".work:train")),
    check=check_training,
    check_here=require_torch,
    verb="used",
)
