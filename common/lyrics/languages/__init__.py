"""Languages: which one a song is in, and how its words sound."""
