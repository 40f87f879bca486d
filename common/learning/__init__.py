"""Models that users train: `training` makes them, and `models` stores and runs them."""
