"""Decides which songs may be ranked, and sums up artists and years."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from .spec import ReportSpec

MEASURES = ["rhyme_density", "multi_syllable", "mattr", "sophistication"]
_USUAL_WORDS, _USUAL_SONGS, _ARTISTS_FOR_USUAL = 100, 5, 10
_LEAST_VARIETY = 0.45  # distinct words among 50 in a row
_LEAST_CONTENT = 0.28  # Below it, a song is mostly `oh` and `la`.
# Scrapers take track lists and charts for lyrics, and those would win every ranking.
_MOST = {"unknown_words": 0.12, "lexical_density": 0.7, "syllables_per_word": 1.6}
_VERSION = r"\s*[(\[].*|\s+[-–]\s+.*(?:remaster|live|version|mix|edit|demo|mono|stereo).*"


class Eligible(NamedTuple):
    """The songs that may be ranked, and why the others may not."""

    ranked: pd.Series
    left_out: dict[str, int]


def _key(names: pd.Series) -> pd.Series:
    return names.str.lower().str.replace(r"[\s\x{200b}!-/:-@’]+", "", regex=True)


def artist_numbers(songs: pd.DataFrame) -> pd.Series:
    """A number per artist, ignoring letter case and spaces; -1 for a song without one."""
    keys = songs.artist.str.lower().str.replace(r"[\s\x{200b}]+", "", regex=True)
    return pd.Series(pd.factorize(keys.where(keys != ""))[0], songs.index)


def choose_ranked(songs: pd.DataFrame, spec: ReportSpec) -> Eligible:
    sung = songs[songs.words > 0]
    language = str(sung.language.mode()[0]) if len(sung) else ""
    usual = min(_USUAL_WORDS, int(0.6 * sung.words.median()) if len(sung) else 1)
    fewest = spec.min_words or usual
    is_monotonous = songs.words * songs.type_token_ratio < fewest / 2
    is_monotonous |= (songs.mattr < _LEAST_VARIETY) | (songs.lexical_density < _LEAST_CONTENT)
    is_strange = pd.concat([songs[name] > most for name, most in _MOST.items()], axis=1).any(axis=1)
    reasons = {
        "have no words to count": ~(songs.words > 0),
        f"have fewer than {fewest} words": songs.words < fewest,
        f"are not in the main language, {language}, and do not compare": songs.language != language,
        "repeat a few words all through": is_monotonous,
        "look like a list, or are largely of unknown words": is_strange,
    }
    ranked, left_out = pd.Series(True, songs.index), {}
    for reason, applies in reasons.items():
        left_out[reason] = int((ranked & applies).sum())
        ranked &= ~applies
    repeated = _duplicates(songs[ranked])
    left_out["repeat another song's lyrics, or its artist and title"] = int(repeated.sum())
    ranked[repeated[repeated].index] = False
    return Eligible(ranked, {reason: count for reason, count in left_out.items() if count})


def _duplicates(songs: pd.DataFrame) -> pd.Series:
    """Mark a song's other versions: by title, or by equal scores. The shortest title stays."""
    titles = _key(songs.title.str.lower().str.replace(_VERSION, "", regex=True))
    songs = songs.assign(key=titles)
    songs = songs.sort_values("title", key=lambda title: title.str.len(), kind="stable")
    by_name = songs.duplicated(["artist_number", "key"]) & (songs.key != "") & (songs.artist != "")
    return by_name | songs.duplicated(["words", "mtld", "mattr", "type_token_ratio"])


def with_intervals(groups: pd.api.typing.DataFrameGroupBy) -> pd.DataFrame:
    """Each measure's mean, with Student's 95% interval."""
    columns = {"songs": groups.size()}
    for name in MEASURES:
        mean, count = groups[name].mean(), groups[name].count()
        margin = stdtrit(count - 1, 0.975) * groups[name].std() / np.sqrt(count)
        most = np.inf if name == "multi_syllable" else 1
        columns |= {name: mean, f"{name}_low": (mean - margin).clip(lower=0)}
        columns[f"{name}_high"] = (mean + margin).clip(upper=most)
    return pd.DataFrame(columns)


def artist_statistics(songs: pd.DataFrame, spec: ReportSpec) -> tuple[pd.DataFrame, int]:
    """Each artist's means over the given songs, and how many songs a ranked artist needs."""
    groups = songs[songs.artist_number >= 0].groupby("artist_number")
    artists = with_intervals(groups)
    artists.insert(0, "artist", groups.artist.first())
    is_large = (artists.songs >= _USUAL_SONGS).sum() >= _ARTISTS_FOR_USUAL
    fewest = spec.min_songs or (_USUAL_SONGS if is_large else 2)
    artists.insert(2, "ranked", artists.songs >= fewest)
    order = ["ranked", "rhyme_density", "artist"]
    return artists.sort_values(order, ascending=[False, False, True], ignore_index=True), fewest
