import pandas as pd
import pytest

from services import KEY
from versemill import Client, InputError, RunError


def lookup(*songs, client=None, **settings):
    return (client or Client()).submit(
        "lookup", catalog=pd.DataFrame({"lyrics": songs}), **settings
    )


def rhymes(groups, word, kind):
    return list(groups.rhyme[(groups.word == word) & (groups.kind == kind)])


def test_the_dictionary(client):
    songs = "[Chorus]\nMy CAT is a poet, 1999\nAnd I know it", "tear blorf b4 привет"
    groups = lookup(*songs, client=client).result()
    assert set(groups.word) == {"my", "cat", "is", "poet", "and", "know", "it", "tear"}
    assert rhymes(groups, "cat", "perfect")[:2] == ["that", "at"]
    assert {"cap", "cats", "fact"} <= set(rhymes(groups, "cat", "near"))
    assert not {"cat", "cut", "camp", "hat"} & set(rhymes(groups, "cat", "near"))
    assert {"bear", "fear"} <= set(rhymes(groups, "tear", "perfect"))
    assert "know it" in rhymes(groups, "poet", "perfect")
    assert not groups.duplicated(["word", "rhyme"]).any()
    assert (groups.word != groups.rhyme).all()


def test_phrases_need_no_file():
    groups = (
        Client().submit("lookup", text=["Heart", "me", "finna", "Know it!"], workers=1).result()
    )
    assert {"part", "start"} <= set(rhymes(groups, "heart", "perfect"))
    assert {"hard", "dark"} <= set(rhymes(groups, "heart", "near"))
    assert not {"are", "not", "what"} & set(groups.rhyme[groups.word == "heart"])
    assert {"be", "free"} <= set(rhymes(groups, "me", "perfect"))
    assert "dinner" in rhymes(groups, "finna", "near")
    assert {"poet", "show it"} <= set(rhymes(groups, "know it", "perfect"))
    for wrong in ({}, {"text": "a", "catalog": "a.csv"}):
        with pytest.raises(InputError, match="either a catalog or --text"):
            Client().submit("lookup", **wrong)


def test_another_language():
    groups = lookup("mi corazón", language="es").result()
    assert "razón" in rhymes(groups, "corazón", "perfect")


def test_max_keeps_the_commonest():
    groups = lookup("night", max=2).result()
    assert (len(groups), rhymes(groups, "night", "perfect")[0]) == (4, "right")


def test_broken_songs_are_rejected_and_counted(tmp_path):
    (catalog := tmp_path / "a.csv").write_text("id,lyrics\n1,night\n2,day\n3,too,many\n")
    status = Client().submit("lookup", catalog=catalog, max=1, out=tmp_path / "b.csv").wait()
    assert (status.rows_in, status.rows_written, status.rows_rejected) == (3, 4, 1)
    assert "too,many" in (tmp_path / "b.rejected.csv").read_text()


def test_no_words():
    with pytest.raises(InputError, match="no English word"):
        lookup("a 1 愛").wait()


def test_datamuse(services):
    services.faults["orange"] = [(200, "<html>not JSON</html>")]
    groups = lookup("orange", source="datamuse").result()
    assert rhymes(groups, "orange", "perfect") == ["bge", "zge", "let ge"]
    assert rhymes(groups, "orange", "near") == ["bx", "zx", "let x"]
    assert len(lookup("orange", source="datamuse", max=1).result()) == 2
    assert services.asked() == {"cat": 4, "orange": 3}


def test_a_withdrawn_relation_is_noticed_first(services):
    services.faults["cat"] = [(200, [{"word": "hat"}]), (200, [])]
    with pytest.raises(RunError, match="no rel_nry for 'cat'"):
        lookup("orange", source="datamuse").wait()
    assert "orange" not in services.asked()


def test_a_wrong_key_stops_the_run_unseen(services, monkeypatch):
    monkeypatch.setenv("VERSEMILL_DATAMUSE_KEY", KEY + "-wrong")
    with pytest.raises(RunError, match="VERSEMILL_DATAMUSE_KEY") as error:
        lookup("orange", source="datamuse").wait()
    assert KEY not in str(error.value)
