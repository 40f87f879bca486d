"""General American English."""
