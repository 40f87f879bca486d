"""Asks a person to label candidate rhymes. It is interactive, so no executor runs it."""
