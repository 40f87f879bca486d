"""One song with its rhymes marked."""

from typing import TypedDict

from ..languages.registry import DEFAULT
from ..rhyme.marking import Marked, mark_rhymes, scheme_letter
from ..text.cleaning import clean
from .scoring import Options, score_songs, to_rows

_HEADLINE = "words lines rhyme_density rhymes_per_line perfect_rhymes mtld sophistication".split()


class Explanation(TypedDict):
    lines: Marked  # none if nothing is sung
    plain: list[str]  # for where there is no colour: `to[night]1`
    scheme: list[str]  # a letter per line, or empty strings for a language without rhymes
    stanza_starts: list[int]
    figures: list[str]  # the main features in one line, and the song's notes


def explain_lyrics(text: str, options: Options) -> Explanation:
    song = clean(text)
    (scores,) = to_rows(score_songs([song], options._replace(detail=True)))
    language = options.find(scores["language"]) or DEFAULT
    marked = mark_rhymes(song.lines, scores["rhyme_links"] or [], language)
    letters = list(map(scheme_letter, scores["scheme"] or [0] * len(marked)))
    known = (name for name in _HEADLINE if scores[name] is not None)
    return Explanation(
        lines=marked,
        plain=["".join(f"[{text}]{n}" if n else text for text, n in line) for line in marked],
        scheme=letters,
        stanza_starts=song.stanza_starts,
        figures=[
            ", ".join(f"{name} {round(scores[name], 2):g}" for name in known),
            scores["notes"],
        ],
    )
