"""The model folder, and a predictor for each kind of model. None of it needs torch."""
