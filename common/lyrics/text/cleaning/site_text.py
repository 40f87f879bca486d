"""The headings and links that lyrics sites put around a song, in their own languages."""

# Whole lines, in lower case and without the punctuation after them.
_LINKS = frozenset(
    line.strip()
    for line in """
    tekst piosenki|tłumaczenie|pokaż tłumaczenie|dodaj interpretację do tego tekstu
    |historia edycji tekstu|poznaj historię zmian tego tekstu|edytuj tekst|drukuj|zgłoś błąd
    |songtext|liedtext|songtext kommentieren|fehler melden|korrektur vorschlagen|songtext drucken
    |paroles de la chanson|corriger les paroles|signaler une erreur|imprimer les paroles
    |letra de la canción|enviar corrección|corregir letra|imprimir letra|letra da música
    |essa informação está errada? nos avise|viu algum erro? envie uma revisão|corrigir letra
    |¿los datos están equivocados? avísanos|¿viste algún error? envíanos una revisión
    |testo della canzone|testo canzone|correggi il testo|segnala un errore|invia correzioni
    |текст песни|слова песни|сообщить об ошибке|исправить текст|добавить перевод|смотрите также
    |text písně|text písničky|opravit text|nahlásit chybu|songtekst
    |song lyrics|sponsored links|advertisement|report a problem|report an error|correct lyrics
    |correct these lyrics|add song meaning|add your thoughts|share these lyrics|related lyrics
    """.split("|")
)
_AFTER = " :.»«>→*-–—"
# These may go on with the song's title.
_HEADINGS = (
    "tekst piosenki ", "текст песни ", "слова песни ", "text písně ", "testo della canzone ",
    "songtext von ", "songtext zu ", "letra de la canción ", "letra da música ",
    "paroles de la chanson ",
)  # fmt: skip
_STARTS = frozenset(text[:4] for text in (*_LINKS, *_HEADINGS))
TRIGGER = "(?i:^(?:{}))".format("|".join(sorted({text[:6] for text in (*_LINKS, *_HEADINGS)})))


def is_site_text(line: str) -> bool:
    if line[:4].lower() not in _STARTS:
        return False
    if (lower := line.lower()).startswith(_HEADINGS):
        title = line[next(len(one) for one in _HEADINGS if lower.startswith(one)) :]
        return not title[:1].islower() and len(title) < 120
    return lower.rstrip(_AFTER) in _LINKS
