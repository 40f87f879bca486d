"""Removes what scrapers pick up from Genius and Musixmatch along with the lyrics.

Page text is glued to the lyrics with no space between, which tells it from words that are sung.
"""

import re

_HEADER_CHARACTERS = 2000
_PAGE_START = re.compile(r"\d+ Contributors?(?![a-z]{2})|Translations(?=[^\sa-z,.!?;:])")
_CONTRIBUTORS_LINE = re.compile(r"\d+ Contributors?[ \t]*(?:\n|$)")
_TITLE_END = re.compile(r"\sLyrics(?=[^\s,.!?;:)]|\.\.\.|\s*\n\s*\[)")
_DESCRIPTION_END = re.compile(r"(?:…|\.\.\.)\s?Read More\s?")
_FIRST_BREAK = re.compile(r"\[|\n[ \t]*\n")
_ABOUT_A_SONG = re.compile(
    r"\b(?:song|track|album|single|record|ep|mixtape|band|singer|rapper|released?|written|wrote"
    r"|recorded|produced|debut|features|lyrics|cover|ballad|chart)\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'["“][^"“”]{0,300}["”]')
_SPEAKS_AS_SINGER = re.compile(r"\b(?:I|[Mm][ey]|[Yy]our?|[Ww]e)\b")
_SENTENCE_END = re.compile(r"(?:[.!?…:][\"”')]?|Read More)$")
_FOOTER = re.compile(r"(?:\d[\d.]{0,7}K?)?Embed(?:Share URLCopyEmbedCopy)?$")
_MUSIXMATCH = re.compile(r"\*+ ?This Lyrics is NOT for Commercial use[*\s\d()]*$", re.IGNORECASE)
_SUGGESTION = "You might also like"
_SUGGESTIONS = re.compile(_SUGGESTION)
_TICKETS = re.compile(r" Live\s?Get tickets as low as \$(?:[\d,]*\d)?")


def remove_page_noise(text: str) -> str:
    text = text.strip()
    if "*" in text and (notice := _MUSIXMATCH.search(text, max(len(text) - 100, 0))):
        text = text[: notice.start()].rstrip().removesuffix("...")
    text, has_footer = _without_footer(text)
    text, has_header = _without_header(text, has_footer)
    if has_header:
        text = text.removesuffix("Embed")
    if "$" in text and "Get tickets as low as" in text:
        text = _without_ticket_offers(text)
    if _SUGGESTION in text:
        text = _without_suggestions(text)
    return text


def _without_footer(text: str) -> tuple[str, bool]:
    if not text.endswith(("Embed", "EmbedCopy")):
        return text, False
    footer = _FOOTER.search(text, max(len(text) - 50, 0))
    if footer is None or text.endswith(" Embed"):
        return text, False
    return text[: footer.start()], True


def _without_header(text: str, has_footer: bool) -> tuple[str, bool]:
    head = text[:_HEADER_CHARACTERS]
    page_start = _PAGE_START.match(head)
    first_line_end = len(head.partition("\n")[0])
    word = head.find("Lyrics", 1, first_line_end + 7)
    title_end = _TITLE_END.search(head, word - 1) if word > 0 else None
    end = title_end.end() if title_end and title_end.start() < first_line_end else 0
    if not end and (page_start or has_footer):
        # With other signs of a page, the title need not be glued to anything.
        title = head.find(" Lyrics", 0, len(head) if page_start else first_line_end)
        if title >= 0 and (page_start or not head[title + 7 : first_line_end].strip()):
            end = title + len(" Lyrics")
        elif contributors := _CONTRIBUTORS_LINE.match(head):
            end = contributors.end()
    if not end:
        return text, False
    if "Read More" in head and (description := _DESCRIPTION_END.search(head, end)):
        return text[description.end() :], True
    return _without_about(text[end:]), True


def _without_about(text: str) -> str:
    """A short description has no `Read More`. It is prose, and stands apart from the lyrics."""
    if text.startswith(("[", "\n[")):
        return text
    label = text.find("[", 0, _HEADER_CHARACTERS)
    gap = _FIRST_BREAK.search(text, 0, _HEADER_CHARACTERS)
    for end in (label, gap.start() if gap else 0, text.find("\n")):
        paragraphs = [line.strip() for line in text[: max(end, 0)].split("\n") if line.strip()]
        if not paragraphs or not all(_SENTENCE_END.search(one[-12:]) for one in paragraphs):
            continue
        own_words = _QUOTED.sub("", paragraphs[0]).partition(":")[0]
        signs = len({word.lower() for word in _ABOUT_A_SONG.findall(own_words)})
        signs += (len(own_words) > 55) + (len(own_words) > 100) + (end == label)
        signs += bool(_QUOTED.match(paragraphs[0]) and own_words.strip())
        signs -= 3 * len(_SPEAKS_AS_SINGER.findall(own_words))
        signs += ".\n" not in text[end:]  # Sung lines seldom end in a full stop.
        if signs >= 2 + 2 * (end != label) and own_words and len(paragraphs[0]) > 25:
            return text[end:]
    return text


def _without_ticket_offers(text: str) -> str:
    kept, position = [], 0
    for offer in _TICKETS.finditer(text):
        start = text.rfind("See ", max(position, offer.start() - 120), offer.start())
        if start >= 0:
            kept.append(text[position:start])
            position = offer.end()
    return _joined_as_lines([*kept, text[position:]])


def _without_suggestions(text: str) -> str:
    kept, position = [], 0
    for found in _SUGGESTIONS.finditer(text):
        before = text[found.start() - 1 : found.start()]
        after = text[found.end() : found.end() + 1]
        # A quote mark before it may open a sung line, or close the one before.
        glued_before = before not in " \n\"'(“" or (before != " " and after in "\n")
        glued_after = after not in " \n,.!?;:)”" and not after.islower()
        if glued_before or glued_after:
            kept.append(text[position : found.start()])
            position = found.end()
    return _joined_as_lines([*kept, text[position:]])


def _joined_as_lines(pieces: list[str]) -> str:
    """Join the text around removed noise, which neither glues two words nor ends a stanza."""
    last = len(pieces) - 1
    trimmed = [
        piece.removesuffix("\n") if index < last else piece for index, piece in enumerate(pieces)
    ]
    return "\n".join(piece.removeprefix("\n") for piece in trimmed if piece)
