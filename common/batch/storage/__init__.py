"""Files wherever they live: on a local disk or behind an fsspec URL."""
