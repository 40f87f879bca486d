"""Recognises what programs and sites put in the place of lyrics that they do not have."""

import re

from ..lazy import lazy

MOST_LINES, _MOST_CHARACTERS = 5, 400
_LONGEST_OPEN_ENDED = 200

_INSTRUMENTAL = lazy(
    r"(?:this (?:song|track|music) is )?(?:an |purely )?instrumental(?:e| only| track| version)?"
    r"(?:\W+(?:no lyrics|let the music play))?|no lyrics\W+instrumental|инструментал\w*"
    r"|.{0,12}[纯純]音[乐樂](?:\W*[请請]您?欣[赏賞])?|インスト\w*|연주곡",
    re.IGNORECASE,
)
_MISSING_VALUE = lazy(
    r"nan|na|nat|none|null|nil|undefined|unknown|missing|empty|blank|error|false|n/a|n\.a|tba|tbd"
    r"|todo|to be added|not applicable|nothing found|(?:request )?timed out|aucune parole.{0,12}"
    r"|keine lyrics.{0,12}|unreleased|unavailable|coming soon|(?:np|numpy|pd)\.nan?"
    r"|object object|character\(0"
    r"|value|ref|name|num|div/0|no (?:data|results?|text|match)(?: found| available)?"
    r"|(?:error\W*)?(?:[45]\d\d\W*)?(?:(?:song|track|page) )?(?:not (?:yet )?(?:found|available)"
    r"|forbidden|access denied|too many requests|internal server error)(?:\W*[45]\d\d)?"
    r"|error\W*[45]\d\d|404"
    r"|(?:暂|暫)?[无無没沒]有?歌[词詞]|歌[词詞](?:暂无|未找到)|未找到歌[词詞]"
    r"|歌詞(?:なし|が見つかりません\w*|がありません)"
    r"|가사(?:가| 정보가)? ?없\w+"
    r"|(?:текст(?: песни)?|слова) (?:не найден\w?|отсутству\w+)|нет текста"
    r"|(?:letras?|paroles|testo|(?:song|lied)?text) (?:no|não|non|nicht) (?:dispon|encontr|trouv"
    r"|trovat|gefunden|verfügbar|vorhanden)\w*|paroles (?:introuvables|indisponibles)"
    r"|(?:sin|sem) letra|pas de paroles|kein (?:song)?text(?: vorhanden| gefunden| verfügbar)?",
    re.IGNORECASE,
)
_OPENING = lazy(
    r"(?:the )?lyrics? (?:for this song )?(?:have yet to be|are not(?= yet| avail| out| releas)"
    r"|not yet|not available|will be (?:added|available)|coming soon|are tba|available upon"
    r"|not confirmed)|(?:sorry\W+)?(?:no lyrics (?:were )?(?:found|available)|lyrics not found"
    r"|we do(?: not|n't) have (?:the )?lyrics) for (?-i:[^a-z])"
    r"|be the first to (?:add|submit) .*lyr",
    re.IGNORECASE,
)
_SITE_SENTENCE = lazy(
    r"not (?:licensed|authori[sz]ed) to (?:display|show)|have a licen[sc]e for these lyrics"
    r"|tell us that you would like to have the lyrics",
    re.IGNORECASE,
)
# An apology is made of few words: `lyrics`, one that denies, and little but these.
_DENIALS = frozenset(
    "no not t yet unavailable missing unable failed error soon restricted removed pending".split()
)
_APOLOGY = _DENIALS | frozenset(
    """
    lyric lyrics sorry unfortunately oops we re ve you they there this these that the a any for
    of to in at on by it s is are was were be been being have has haven hasn do does don doesn
    didn can cannot could couldn isn aren will song track music found find available exist
    provided fetch fetching retrieve retrieving load get display show add added submit submitted
    transcribed released release licensed licensing license copyright restrictions rights
    reasons due request holder publisher artist currently moment time right now still please
    check come back later once when try again coming rest our database your country region first
    one know working looks like but and if help us
    """.split()
)
_WORD = lazy(r"[^\W\d_]+")
_TRIMMED = lazy(r"[^\W_](?:.*[^\W_])?")


def placeholder_kind(lines: list[str]) -> str:
    """Why a few lines hold no lyrics, or nothing if they do hold some."""
    if len(lines) > MOST_LINES or len(text := " ".join(lines)) > _MOST_CHARACTERS:
        return ""
    core = found[0] if (found := _TRIMMED.search(text)) else ""
    if _INSTRUMENTAL.fullmatch(core):
        return "instrumental"
    words = _WORD.findall(core.lower())
    is_apology = (
        ("lyrics" in words or "lyric" in words)
        and not _DENIALS.isdisjoint(words)
        and sum(word in _APOLOGY for word in words) >= 0.9 * len(words)
    )
    if (
        is_apology
        or _MISSING_VALUE.fullmatch(core)
        or _SITE_SENTENCE.search(core, 0, 80)
        or (len(core) <= _LONGEST_OPEN_ENDED and _OPENING.match(core))
    ):
        return "no lyrics, only a placeholder"
    return ""
