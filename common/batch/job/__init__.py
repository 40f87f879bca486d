"""What a job is, and what it may ask of whatever runs it."""
