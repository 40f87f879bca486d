"""The rhyme engine: which words rhyme, judged by their sounds and where they stand."""
