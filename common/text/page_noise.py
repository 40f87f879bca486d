"""Removes what scrapers pick up from a Genius page along with the lyrics.

Page text is glued to the lyrics with no space between, which tells it from words that are sung.
"""

import re

_HEADER_CHARACTERS = 2000
_PAGE_START = re.compile(r"\d+ Contributors?(?![a-z]{2})|Translations(?=[^\sa-z,.!?;:])")
_CONTRIBUTORS_LINE = re.compile(r"\d+ Contributors?[ \t]*(?:\n|$)")
_TITLE_END = re.compile(r"\sLyrics(?=[^\s,.!?;:)]|\.\.\.|\s*\n\s*\[)")
_DESCRIPTION_END = re.compile(r"(?:…|\.\.\.)\s?Read More\s?")
_FOOTER = re.compile(r"(?:\d[\d.]{0,7}K?)?Embed(?:Share URLCopyEmbedCopy)?$")
_SUGGESTION = "You might also like"
_TICKETS = re.compile(r" Live\s?Get tickets as low as \$(?:[\d,]*\d)?")


def remove_page_noise(text: str) -> str:
    text = text.strip()
    text, has_footer = _without_footer(text)
    text, has_header = _without_header(text, has_footer)
    if has_header:
        text = text.removesuffix("Embed")
    if "Get tickets as low as" in text:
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
        end = description.end()
    return text[end:], True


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
    for found in re.finditer(_SUGGESTION, text):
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
