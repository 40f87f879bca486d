"""Tables in and out: one reader and one writer for every job."""
