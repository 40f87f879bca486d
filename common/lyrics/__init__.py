"""The engine: text in, features out. It knows no files, jobs or trained models."""
