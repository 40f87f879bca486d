"""Recognises lyrics that were transliterated into Latin letters, which the detector never saw."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ....runtime.kernel import Flags, Ints
from ...text.songs import offsets
from ...text.utf8 import matching

_FEWEST = 4
# Per language: the share of its distinct words that match, and patterns of whole words.
_TELLTALES = {
    "Korean": (
        0.3,
        """.*eo.* .*eu[lnmg].* .*ae.* .*(?:jj|nikka).* .*(?:haji|janha|jiman|bwa|jwo) sarang.*
        nan nal naega nega niga uri.* modu.* dasi ije.* jigeum.* mal.? ana anha""",
    ),
    "Japanese": (
        0.15,
        """wo wa ga kimi boku.* watashi.* anata.* kokoro.* namida yume.* sekai kono sono kara dake
        demo mou mada itsu.* nani.* naka koto toki sora mune ima koi hito.* [dz]utto kitto motto
        .*[aiueo](?:nai|shite|shita|tteru|teru|reru|kute|tsu[kmnr].*|shii|masu) tsu[a-z]+
        [ksa]ono[a-z]{2,} .*(?:mama|zu|n?desu|dayo|nara|tachi|mashou|[cs]hite|tara|zuni) atashi
        ore yori ni mo .*[aiueo](?:[kgmsr][aei]ru|tte|shi|chi|[skr][aiou]ku|[sjy]ou)""",
    ),
    "Chinese": (
        0.2,
        """(?:zh|x|q)(?:i|u|e|ao|ai|en|ong|[aei]ng|ia[no]?|ie|in|iu|uo|uan|ui|[iu]ang)
        [bcdfghjklmnprstwyz]h?(?:eng|iang|uang|iao|ian|uo|uai) wo shi bu zai mei ren hui wei yi yao
        hao rang shen ngo nei ngoi dik soeng zoi""",
    ),
    "Hindi and its neighbours": (
        0.1,
        """hai hain mein mai?n nahin? nahi nai ter[aei] mer[aei] dil kya kyun? hoon hum tum tujh.*
        mujh.* pyaa?r ishq yeh woh bhi kuch sab aaj raat.* kar[eo]? ke ki ko se toh jaan.* aaja
        tenu tainu mainu menu vich naal kudi.* sohn.* yaar.* rah[aei] gay[aei] zindagi dekh.*
        .*(?:iyaa?n|aan|oon|ega|egi|enge) [bdjk]h[a-z]*(?:aa|ee|oo).*""",
    ),
    "Russian": (
        0.14,
        """[iy]a ty eto chto kak tol'?ko vs[iy]?[eo] (?:men|teb|seb|dl)[iyj]a mne tebe kogda net
        esli tvo[iy].* l[iy]u[bd].* khoch.* bud[eu].* zdes seichas eshch.* moi.?
        .*(?:shch|[yi]kh|zhe|zhi|zhn).* .*(?:aia|aya|aet|ogo|ts[iy]a|aiu|ayu|y[iyem])""",
    ),
    "Arabic": (
        0.14,
        """habib.* ana [ei]nt[aie] [ie]nti [aqk]+lbi allah.* ya wala ba3?d k[ou]ll? el al fi min
        [a-z]+[2357][a-z]* [37][a-z]{2,} ala.* hayat.* rasul.* salam.* leil.* layl.* mish
        .*llah[iu]? ilah.* illa rabb.* muhammad.* nabi.* anta wa .*q[abilnr].* .*[kdg]h[aiu].{1,4}
        [a-z]{2,}'(?:[ai][a-z]+|i|u[a-z]*) .*(?:[aiu]h[ui]|bun|lun|run|[aiu][bdhknrt]ul)""",
    ),
}


_PATTERNS = [(share, f"^(?:{'|'.join(words.split())})$") for share, words in _TELLTALES.values()]


def which_look_romanised(words: pa.StringArray, used: Ints, bounds: Ints) -> Flags:
    """Between two bounds, `used` has the places in `words` of one song's distinct words."""
    is_latin, sizes = np.asarray(pc.less(words, "\u0250")), np.diff(bounds)
    found = np.zeros(len(sizes), np.bool_)
    for share, pattern in _PATTERNS:  # One pattern for all would have far more states.
        counts = np.diff(offsets((matching(words, pattern) & is_latin)[used])[bounds])
        found |= counts >= np.maximum(share * sizes, _FEWEST)
    return found
