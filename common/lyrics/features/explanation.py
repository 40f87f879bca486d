"""One song with its rhymes marked."""

from typing import Any, NamedTuple

from ...text.cleaning import clean
from ..languages.registry import DEFAULT
from ..rhyme.marking import Marked, mark_rhymes, scheme_letter
from .scoring import Options, score_songs, to_rows

_HEADLINE = "words lines rhyme_density rhymes_per_line perfect_rhymes mtld sophistication".split()


class Explanation(NamedTuple):
    lines: Marked  # none if nothing is sung; then `scores["notes"]` says why
    scheme: list[str]  # a letter per line, or empty strings for a language without rhymes
    stanza_starts: list[int]
    scores: dict[str, Any]  # the song's row, with the detail

    def plain_lines(self) -> list[str]:
        """For where there is no colour: `to[night]1`."""
        return ["".join(f"[{text}]{n}" if n else text for text, n in line) for line in self.lines]

    def headline(self) -> str:
        """The main features, in one line."""
        known = (name for name in _HEADLINE if self.scores[name] is not None)
        return ", ".join(f"{name} {round(self.scores[name], 2):g}" for name in known)


def explain_lyrics(text: str, options: Options) -> Explanation:
    song = clean(text)
    (scores,) = to_rows(score_songs([song], options._replace(detail=True)))
    language = options.find(scores["language"]) or DEFAULT
    marked = mark_rhymes(song.lines, scores["rhyme_links"] or [], language)
    letters = list(map(scheme_letter, scores["scheme"] or [0] * len(marked)))
    return Explanation(marked, letters, song.stanza_starts, scores)
