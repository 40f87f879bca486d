"""The pairs of words that songs rhyme, from the links that their scores hold."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....common.lyrics.text.songs import offsets
from ....common.lyrics.text.tokens.splitting import split
from ....common.terms.rhymes import rhyme_terms

_SURE = 0.8
# Of words with hyphens, it is mostly the last part that rhymes.
_AROUND_WORD = r"^.*-\b|^[^\pL\pN]+|[^\pL\pN\pM]+$"


def linked_rhymes(lines: pa.ListArray, links: pa.ListArray) -> pa.ListArray:
    """Per song, a term such as `desire/fire` for each link that is sure, as a dictionary."""
    song, flat = np.asarray(pc.list_parent_indices(links)), links.flatten()
    pieces, line_pieces, _ = split(lines.flatten())
    song_start = offsets(np.asarray(pc.list_value_length(lines)))
    kept = np.asarray(flat.field("score")) >= _SURE
    places = []
    for side in "ab":
        line, word = (np.asarray(flat.field(f"{x}_{side}").fill_null(-1)) for x in ("line", "word"))
        kept &= (line >= 0) & (line < np.diff(song_start)[song]) & (word >= 0)
        line = np.where(kept, song_start[song] + line, -1)
        kept &= word < line_pieces[line + 1] - line_pieces[line]
        places.append(line_pieces[line] + word)
    lower = pc.utf8_lower(pieces.dictionary)
    is_marked = pc.invert(pc.ascii_is_alnum(lower))
    stripped = pc.replace_substring_regex(lower.filter(is_marked), _AROUND_WORD, "")
    bare = pc.replace_with_mask(lower, is_marked, stripped)
    words = pc.unique(bare)
    number = np.asarray(pc.index_in(bare, words), np.int64)[np.asarray(pieces.indices)]
    a, b = np.sort([number[one[kept]] for one in places], axis=0)
    pairs = pa.array((a << 32 | b)[a != b]).dictionary_encode()
    first, second = np.divmod(np.asarray(pairs.dictionary), 1 << 32)
    terms = rhyme_terms(words.take(first), words.take(second))
    starts = offsets(np.bincount(song[kept][a != b], minlength=len(links)))
    return pa.ListArray.from_arrays(starts, pa.DictionaryArray.from_arrays(pairs.indices, terms))
