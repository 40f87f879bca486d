import pandas as pd
import pytest

from harness import versemill
from services import chat
from versemill import Client, InputError

SONGS = pd.DataFrame({"lyrics": ["my blorf is on the zeepo\nmy blorf is on the loose", "кот"]})


def test_guesses_can_be_corrected_and_passed_back(client, tmp_path):
    listed = client.submit("pronounce", catalog=SONGS, out=tmp_path / "words.csv").result()
    assert listed[["word", "uses"]].to_numpy().tolist() == [["blorf", 2], ["zeepo", 1]]
    assert listed.ipa[0] == "ˈblɔɹf"

    def scheme():
        scores = client.submit("score", catalog=SONGS, detail=True, lexicon=tmp_path / "words.csv")
        return list(scores.result().scheme[0])

    assert scheme() == [1, 2]
    (tmp_path / "words.csv").write_text("Word;IPA\nZeepo;/zuːs/\n", encoding="utf-8")
    assert scheme() == [1, 1]
    again = client.submit("pronounce", catalog=SONGS, lexicon=tmp_path / "words.csv").result()
    assert list(again.word) == ["blorf"]


def test_a_faulty_lexicon_is_named_and_never_replaced(tmp_path):
    (lexicon := tmp_path / "words.csv").write_text("word,ipa\ncat,kæt\ndog,d0g\n", encoding="utf-8")
    with pytest.raises(InputError, match="line 3: '0' is no IPA"):
        Client().submit("rhyme", a="cat", b="dog", lexicon=lexicon).wait()
    with pytest.raises(InputError, match="would replace the input"):
        Client().submit("pronounce", catalog=SONGS, lexicon=lexicon, out=lexicon)


def test_a_phrase(services):
    assert versemill("pronounce", "--text", "Follow the zebra!").stdout == "ˈfɑ.loʊ ðə ˈzi.bɹə\n"
    assert not services.requests


def test_a_language_model_chooses_and_transcribes(services):
    found = Client().submit("pronounce", text="lead pipe zeepo", llm=True).result()
    assert list(found.ipa) == ["ˈlɛd", "ˈpaɪp", "ˈzi.poʊ"]
    assert list(found.source) == ["llm", "dictionary", "llm"]


@pytest.mark.parametrize("reply", [chat("I cannot say"), chat('{"ipa": "$$"}'), (200, "<html>")])
def test_an_invalid_reply_falls_back_and_is_not_kept(services, reply):
    services.faults["blorf"] = [reply]
    found = Client().submit("pronounce", catalog=SONGS, llm=True).result()
    assert (list(found.source), found.ipa[0]) == (["guess", "llm"], "ˈblɔɹf")
    assert set(Client().submit("pronounce", catalog=SONGS, llm=True).result().source) == {"llm"}
    assert services.asked() == {"blorf": 2, "zeepo": 1}


def test_the_language_model_has_no_default_address():
    with pytest.raises(InputError, match="VERSEMILL_LLM_URL: it is needed"):
        Client().submit("pronounce", text="zeepo", llm=True).wait()
