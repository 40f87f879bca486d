"""A person's verdicts on candidate rhymes. This is a conversation, so no executor runs it."""
