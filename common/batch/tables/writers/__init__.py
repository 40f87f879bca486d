"""Writes outputs and their rejected rows, whole or not at all."""
