"""The files that a part leaves for the last stage. This loads with the command line."""

ROWS = "rows.arrow"  # its share of the output
REJECTED = "rejected.arrow"
