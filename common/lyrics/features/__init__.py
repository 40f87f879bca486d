"""Lyric features, each defined in docs/features.md."""
