"""Numbers and initials are said as singers say them, in every language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from versemill.common.lyrics.languages.assembly.number_words import number_words
from versemill.common.lyrics.languages.phonology.phonemes import vowels_of, without_stress
from versemill.common.lyrics.languages.registry import LANGUAGES
from versemill.common.lyrics.rhyme.phrases import score_phrases
from versemill.common.lyrics.text.songs import Lyrics
from versemill.common.lyrics.text.tokens.corpus import intern
from versemill.common.lyrics.text.tokens.words import plain_phrase

SAID = {
    "en": """10 000 miles: ten thousand miles; 100 200: one hundred two hundred;
    Henry VIII: henry the eighth; World War II: world war two; Rocky IV: rocky four; an IV: an iv;
    Malcolm X: malcolm x; John I know: john i know; was 17. Then: was seventeen then""",
    "de": """10 000 Euro: zehntausend euro; 1.000: tausend; der 3. Mai: der dritte mai;
    bis 3.: bis drei; 1. 2. 3.: eins zwei drei; 90er: neunziger; 3,8: drei komma acht;
    1984: neunzehnhundertvierundachtzig; Ludwig XIV.: ludwig der vierzehnte; Teil II: teil zwei;
    3,50€: drei euro fünfzig; 5,00€: fünf euro""",
    "fr": """1 500 000: un million cinq cent mille; 1er: premier; 1ère: première; 2ème: deuxième;
    2,7: deux virgule sept; XXIe: vingt et unième; Louis XIV: louis quatorze; Vie: vie;
    François Ier: françois premier; 22h: vingt deux heures; 10 000€: dix mille euros""",
    "es": """1er: primer; 2da: segunda; 3ª: tercera; 3.ª: tercera; 5º: quinto; 40°: cuarenta grados;
    siglo XXI: siglo veintiuno; siglo xix: siglo diecinueve; Carlos V: carlos quinto;
    Alfonso XIII: alfonso trece; TE VI AYER: te vi ayer; 10.000: diez mil""",
    "ru": """5-м: пятом; 2-я: вторая; 70-х: семидесятых; 3-х: трех; 90-е: девяностые; 1000: тысяча;
    2007 году: две тысячи седьмом году; 2007 года: две тысячи седьмого года; 1500: тысяча пятьсот;
    XXI век: двадцать первый век; Пётр I: пётр первый""",
    "cs": """3. patře: třetí patře; 21. den: dvacátý první den; 15. den: patnáctý den;
    Karel IV.: karel čtvrtý; 1989: devatenáct set osmdesát devět""",
    "pt": """1º: primeiro; 2ª: segunda; 10 000: dez mil; 2h: duas horas; Pedro II: pedro segundo;
    século XXI: século vinte e um; 1,5: um vírgula cinco; vc: você""",
    "it": """1º: primo; 3ª: terza; 10.000: diecimila; XX secolo: ventesimo secolo;
    30°: trenta gradi; Luigi XIV: luigi quattordicesimo; 1984: millenovecentottantaquattro""",
    "pl": """2. piętro: drugi piętro; 90-tych: dziewięćdziesiątych; 3go: trzeciego; 2ga: druga;
    XXI wiek: dwudziesty pierwszy wiek; 123ci raz: sto dwudziesty trzeci raz""",
}
CASES = [(code, case.strip()) for code, cases in SAID.items() for case in cases.split(";")]


def said(text, code):
    pronounce = LANGUAGES[code].lexicon().pronunciations
    return without_stress(b"".join(pronounce(word)[0] for word in plain_phrase(text).split()))


@pytest.mark.parametrize(("code", "case"), CASES)
def test_said_as(code, case):
    written, words = case.split(": ")
    assert said(written, code) == said(words, code)


@pytest.mark.parametrize(
    ("code", "pairs"),
    [
        ("de", "AMG/Schnee usa/da SEK/ja I.Q./Kuh NATO/Plato DJ/okay Jagd/nagt"),
        ("fr", "SOS/détresse ONG/danger OCB/bébé BAC/sac ADN/peine A-B-C/assez"),
        ("es", "ONG/dejé IBM/teme VIH/bache ONU/bono DJ/rey"),
        ("ru", "ОВД/воде УК/рука МКАД/закат США/душа цифр/шифр"),
        ("cs", "ODS/pes krk/smrk"),
        ("pt", "CPF/chefe OAB/você ONU/tatu"),
        ("it", "DNA/città SMS/stesse NATO/stato"),
        ("pl", "PKP/źle AGD/złe ZUS/plus"),
    ],
)
def test_initials_are_spelled_and_words_are_not(code, pairs):
    left, right = zip(*(pair.split("/") for pair in pairs.split()), strict=True)
    verdicts = score_phrases(left, right, LANGUAGES[code])
    assert [a for a, verdict in zip(left, verdicts, strict=True) if verdict.score < 0.5] == []


def test_an_ordinals_dot_is_still_seen_as_punctuation():
    corpus = intern([Lyrics(["1. Intro"], [0])])
    assert [corpus.words[word] for word in corpus.tokens.word] == ["1.", "intro"]
    assert corpus.pieces.to_pylist() == ["1.", "Intro"]


PARTS = [*"0123.,-ºªXVI€%", "000", "e ", "-м ", " ", " ", "Karl ", " году ", "1984"]


@given(
    st.lists(st.lists(st.sampled_from(PARTS), max_size=10).map("".join), min_size=1, max_size=3),
    st.sampled_from(list(SAID)),
)
def test_songs_and_phrases_are_read_alike_and_every_number_is_said(texts, code):
    lines = [" ".join(text.split()) for text in texts]
    corpus = intern([Lyrics(lines, [0])])
    words = [corpus.words[word] for word in corpus.tokens.word]
    assert words == [word for line in lines for word in plain_phrase(line).split()]
    for word in words:
        variants = LANGUAGES[code].lexicon().pronunciations(word)
        assert not word[0].isdigit() or vowels_of(variants[0])


@pytest.mark.parametrize("code", ["ru", "de"])
def test_a_number_is_spelled_as_the_library_spells_it_whether_usual_or_not(code):
    engine = RbnfEngine.for_language(code)
    for rules in "numbering", "cardinal-feminine":
        for number in 0, 1, 10, 100, 101, 2015, 2100, 2101, 35_000, 35_398:
            wanted = engine.format_number(number, ruleset_names=[f"spellout-{rules}"]).text
            assert number_words(number, rules, code) == wanted.lower()
