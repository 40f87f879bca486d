"""This machine: its cache folder, its cores and the code compiled for it."""
