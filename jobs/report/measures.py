"""The figures that the page can rank and compare by, and what it tells readers about each."""

from math import inf
from typing import NamedTuple


class Measure(NamedTuple):
    title: str
    meaning: str
    digits: int = 3  # shown after the point
    least: float = 0
    most: float = 1


def _amount(title: str, meaning: str, digits: int = 2) -> Measure:
    return Measure(title, meaning, digits, 0, inf)


def _feet(name: str, stresses: str) -> Measure:
    return Measure(f"{name} feet", f"The share of feet that go {stresses}.")


def _length(name: str, syllables: str) -> Measure:
    return Measure(f"{name} rhymes", f"The share of rhymes that are {syllables} long.")


def _pairs(name: str, second: str) -> Measure:
    meaning = f"The share of end rhymes whose second line {second}."
    return Measure(f"End rhymes {name}", meaning)


_HEADLINE = {
    "rhyme_above_chance": Measure(
        "Rhyme above chance",
        "How much more a song's distinct lines rhyme than its own words would in a random order. "
        "0 is chance, and 0.3 is very dense.",
        least=-inf,
        most=inf,
    ),
    "rhyme_density": Measure(
        "Rhyme density", "The share of syllables that are part of a rhyme, chance rhymes included."
    ),
    "multi_syllable": _amount(
        "Multi-syllable rhymes", "Rhymes of two or more syllables, per 100 syllables.", 1
    ),
    "mattr": Measure(
        "Vocabulary (MATTR)",
        "The share of distinct words among any 50 in a row: the moving-average type-token ratio.",
    ),
    "sophistication": Measure(
        "Sophistication", "The share of words outside the language's 5,000 commonest."
    ),
    "repetition": Measure(
        "Repetition", "The share of words inside a three-word phrase that the song has used before."
    ),
}
_WORDS = {
    "words": _amount("Words", "The number of words.", 0),
    "mtld": _amount(
        "Lexical diversity (MTLD)",
        "The measure of textual lexical diversity: how many words in a row it takes, on average, "
        "until only 72% of them are distinct. Higher is more varied. Short songs are unsteady.",
        1,
    ),
    "hdd": Measure(
        "Vocabulary (HD-D)", "The expected share of distinct words among 42 drawn at random."
    ),
    "type_token_ratio": Measure(
        "Type-token ratio", "Distinct words over all words. It falls as songs get longer."
    ),
    "novel_words": Measure(
        "Novel words", "The share of a line's words that the line before lacks."
    ),
    "lexical_density": Measure(
        "Lexical density", "The share of words that carry content, unlike “the” and “oh”."
    ),
    "descriptiveness": Measure(
        "Descriptiveness", "The share of words that are usually adjectives or adverbs."
    ),
    "polarity": Measure(
        "Polarity", "The mean mood of the words that have one, from −1 (dark) to 1.", least=-1
    ),
    "unknown_words": Measure("Unknown words", "The share of words that no dictionary has."),
}
_LINES = {
    "lines": _amount("Lines", "The number of lines; 1 for a song without line breaks.", 0),
    "syllables": _amount("Syllables", "The number of syllables.", 0),
    "syllables_per_line": _amount("Syllables per line", "The mean length of a line."),
    "syllables_per_line_sd": _amount(
        "Spread of line lengths", "The standard deviation of the lines' syllables."
    ),
    "syllables_per_word": _amount("Syllables per word", "The mean length of a word."),
    "syllables_per_word_sd": _amount(
        "Spread of word lengths", "The standard deviation of the words' syllables."
    ),
    "iambic": _feet("Iambic", "da-DUM"),
    "trochaic": _feet("Trochaic", "DUM-da"),
    "anapestic": _feet("Anapestic", "da-da-DUM"),
    "dactylic": _feet("Dactylic", "DUM-da-da"),
    "amphibrachic": _feet("Amphibrachic", "da-DUM-da"),
    "spondaic": _feet("Spondaic", "DUM-DUM"),
    "pyrrhic": _feet("Pyrrhic", "da-da"),
}
_ODDS = "As log-odds: above 0, the sounds meet in rhymes more often than by chance."
_RHYMES = {
    "rhymes": _amount("Rhymes", "The number of runs of syllables that echo an earlier run.", 0),
    "rhymes_per_line": _amount("Rhymes per line", "Rhymes over lines."),
    "rhymes_per_syllable": Measure("Rhymes per syllable", "Rhymes over syllables."),
    "perfect_rhymes": Measure(
        "Perfect rhymes", "The share of rhymes that sound the same from the last stressed vowel."
    ),
    "one_syllable_rhymes": _length("One-syllable", "one syllable"),
    "two_syllable_rhymes": _length("Two-syllable", "two syllables"),
    "three_syllable_rhymes": _length("Three-syllable", "three syllables"),
    "four_syllable_rhymes": _length("Four-syllable", "four syllables"),
    "longer_rhymes": _length("Longer", "five syllables or more"),
    "end_pairs_per_line": Measure(
        "End rhymes per line", "The share of lines whose end rhymes with an earlier line's end."
    ),
    "end_pairs_grow": _pairs("that grow", "has over 15% more syllables than the first"),
    "end_pairs_shrink": _pairs("that shrink", "has over 15% fewer syllables than the first"),
    "end_pairs_even": _pairs("of even lines", "is about as long as the first"),
    "end_score": Measure(
        "Strength of end rhymes", f"How alike whole end rhymes sound. {_ODDS}", 2, -inf, inf
    ),
    "end_score_per_syllable": Measure(
        "Strength per syllable", f"How alike an end rhyme's syllables sound. {_ODDS}", 2, -inf, inf
    ),
    "internals_per_line": _amount("Internal rhymes", "Rhymes inside one line, per line."),
    "links_per_line": Measure(
        "Link rhymes", "The share of lines that open on a rhyme with the end of the line before."
    ),
    "bridges_per_line": _amount(
        "Bridge rhymes", "Rhymes between the insides of two neighbouring lines, per line."
    ),
    "compounds_per_line": Measure(
        "Compound rhymes", "The share of lines with two or more internal rhymes."
    ),
    "chaining_per_line": _amount(
        "Chain rhymes", "Runs of words that each rhyme with the word before, per line."
    ),
}

TOPICS = {"Headline": _HEADLINE, "Words": _WORDS, "Lines and metre": _LINES, "Rhymes": _RHYMES}
MEASURES = {name: measure for topic in TOPICS.values() for name, measure in topic.items()}
