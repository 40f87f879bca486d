"""Syllable counts and metre."""
