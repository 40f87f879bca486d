"""Reads the exports of streaming services, and keeps only who played what."""
