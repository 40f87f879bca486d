"""The columns that scoring fills, in their order."""

LABELS = ["language", "text_type", "metre"]  # text
FEATURES = [
    "words", "lines", "mtld", "mattr", "hdd", "sophistication", "rhyme_density",
    "rhyme_above_chance",
    "type_token_ratio", "repetition", "novel_words",
    "lexical_density", "descriptiveness", "polarity", "unknown_words",
    "syllables", "syllables_per_line", "syllables_per_line_sd",
    "syllables_per_word", "syllables_per_word_sd",
    "iambic", "trochaic", "spondaic", "pyrrhic", "anapestic", "dactylic", "amphibrachic",
    "rhymes", "rhymes_per_line", "rhymes_per_syllable",
    "end_pairs_per_line", "end_pairs_grow", "end_pairs_shrink", "end_pairs_even",
    "end_score", "end_score_per_syllable",
    "one_syllable_rhymes", "two_syllable_rhymes", "three_syllable_rhymes", "four_syllable_rhymes",
    "longer_rhymes", "perfect_rhymes",
    "internals_per_line", "links_per_line", "bridges_per_line", "compounds_per_line",
    "chaining_per_line",
]  # fmt: skip
COUNTS = frozenset(["words", "lines", "syllables", "rhymes"])
DETAIL = ["text_lines", "tokens", "rhyme_links", "scheme", "stress"]
