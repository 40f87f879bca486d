"""What the training jobs share: stages, the fit loop, checkpoints, metrics and plots."""
