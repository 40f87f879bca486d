"""What counts as a rhyme in Russian: the stressed vowel is strict, and what follows is free."""

from ..rhyme_rules import RhymeRules

RULES = RhymeRules(
    stressed_vowel=12.0,
    weak_vowel=0.9,
    consonant=2.5,
    extra_consonant=1.3,
    droppable={"j": 0.3},
    support=2.5,
)
