import pandas as pd
import pytest

from harness import versemill
from services import KEY, chat
from versemill import Client, InputError, RunError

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


def error(status, message, **fields):
    return status, {"error": {"message": message} | fields}


@pytest.mark.parametrize(
    ("reply", "probes"),
    [
        (error(400, "No, thanks", code="content_filter", param="prompt"), 0),
        (error(403, "No, thanks: this model requires moderation", metadata={"reasons": []}), 0),
        (error(400, "No, thanks", code="a_code_that_we_do_not_know"), 1),
        (error(403, "No, thanks"), 1),
        (error(200, "No, thanks", code=403), 1),
        ((422, {"detail": "No, thanks"}), 1),
    ],
    ids=["azure", "openrouter", "other-400", "other-403", "in-200", "detail"],
)
def test_a_refused_prompt_keeps_its_guess_and_the_run_goes_on(services, reply, probes):
    services.faults["blorf"] = [reply]
    run = Client().submit("pronounce", catalog=SONGS, llm=True)
    assert list(run.result().source) == ["guess", "llm"]
    assert f"HTTP status {reply[0]}: No, thanks" in str(run.status().steps[0].facts["report"])
    assert services.asked()["table"] == probes


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (error(401, "Told you"), RunError),
        (error(402, "Told you"), RunError),
        (error(403, "Told you"), RunError),
        (error(200, "Told you", code=402), RunError),
        (error(429, "Told you", code="insufficient_quota"), RunError),
        ((400, [{"error": {"message": "Told you"}}]), InputError),
        ((404, {"error": "Told you"}), InputError),
        ((405, "Told you"), InputError),
    ],
    ids=lambda value: str(value[0]) if isinstance(value, tuple) else "",
)
def test_a_refusal_of_every_prompt_ends_the_run_with_the_servers_words(services, reply, kind):
    services.faults = {word: [reply] for word in ("blorf", "zeepo", "table")}
    with pytest.raises(kind, match=f"HTTP status {reply[0]}: Told you"):
        Client().submit("pronounce", catalog=SONGS, llm=True).wait()
    assert "zeepo" not in services.asked()


def test_the_servers_words_are_one_short_line_without_the_key(services, tmp_path):
    services.faults["zeepo"] = [error(402, f"No \x1b[2Jcredit\nfor {KEY}\ud800" + " more" * 999)]
    line = versemill("pronounce", "--text", "zeepo", "--llm", status=1).stderr.splitlines()[-1]
    assert "No [2Jcredit for … more" in line and len(line) < 600
    assert not any(KEY in path.read_text() for path in tmp_path.rglob("*.json"))


def test_the_language_model_has_no_default_address():
    with pytest.raises(InputError, match="VERSEMILL_LLM_URL: it is needed"):
        Client().submit("pronounce", text="zeepo", llm=True).wait()
