"""Lines for scripts without spaces between words, in which each clause is taken for a line."""

from ...text.lazy import lazy_regex
from ...text.songs import Lyrics, Songs, counts_of

_LONG_ROW = 60  # characters
_SHORTEST, _LONGEST_LATIN = 5, 30  # characters in a line
_LETTER = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_CLAUSE_END = lazy_regex(rf"(?<={_LETTER})[,.!?;，。、！？；…។။།]++[」』”）)]*+(?=[^ ])")


def with_spaced_clauses(songs: Songs) -> Songs:
    """A song that lacks line breaks gets a space after each clause, as lines are cut at spaces."""
    is_sung = counts_of(songs.song_start) > 0
    firsts = songs.lines.take(songs.song_start[:-1][is_sung]).to_pylist()
    is_sung[is_sung] = [len(line) >= _LONG_ROW and not line.isascii() for line in firsts]
    return songs.edited(is_sung, _spaced)


def clause_breaks(song: Lyrics) -> dict[int, list[int]]:
    """By each row, the pieces that start a new line. Words in Latin letters stay together."""
    breaks: dict[int, list[int]] = {}
    for at, row in enumerate(song.lines if _lacks_breaks(song) else ()):
        pieces, size = row.split(" "), 0
        for place in range(1, len(pieces)):
            size += len(pieces[place - 1])
            is_latin = pieces[place - 1].isascii() and pieces[place].isascii()
            has_word = any(map(str.isalnum, pieces[place]))
            if has_word and size >= (_LONGEST_LATIN if is_latin else _SHORTEST):
                breaks.setdefault(at, []).append(place)
                size = 0
    return breaks


def _lacks_breaks(song: Lyrics) -> bool:
    sizes = list(map(len, song.lines))
    return 2 * sum(size for size in sizes if size >= _LONG_ROW) > sum(sizes)


def _spaced(song: Lyrics) -> Lyrics:
    def moved(line: int, word: int) -> int:
        before = " ".join(song.lines[line].split(" ")[:word]) if word else ""
        return word + len(_CLAUSE_END.findall(before))

    if not (_lacks_breaks(song) and any(map(_CLAUSE_END.search, song.lines))):
        return song
    marks = {
        line: tuple(mark._replace(word=moved(line, mark.word)) for mark in own)
        for line, own in song.marks.items()
    }
    return song._replace(lines=[_CLAUSE_END.sub(r"\g<0> ", row) for row in song.lines], marks=marks)
