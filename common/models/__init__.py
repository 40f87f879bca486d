"""Models that users train: their folders, their training, their use and their figures."""
