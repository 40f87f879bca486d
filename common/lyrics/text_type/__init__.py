"""Tells lyrics from lists and prose."""
