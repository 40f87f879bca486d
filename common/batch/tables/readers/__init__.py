"""A reader per format. `read.read_sources` chooses among them."""
