"""The files that a part leaves for the last stage. This loads with the command line."""

ROWS = "rows.arrow"  # its share of the output
REJECTED = "rejected.arrow"
PIECE = "piece"  # several parts' rows, in the output's format
ID_HASHES = "ids"  # of that piece
