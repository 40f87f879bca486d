"""Trains a Siamese network on labelled pairs of phrases."""

from ...common.batch.job.job import Job, lazily
from ...common.learning.training.stages import check_training, require_torch, training_stages
from .spec import TrainRhymeSpec

JOB = Job(
    summary="Train a network that tells whether two phrases rhyme.",
    spec=TrainRhymeSpec,
    stages=training_stages("gpu", lazily(__name__, ".work:train")),
    check=check_training,
    check_here=require_torch,
    verb="used",
)
