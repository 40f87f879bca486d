"""`--max-rejected` is no part of a stage's key, so it must hold also where stages are reused."""

import pandas as pd
import pytest

from versemill import Client, RunError

SONGS = ["lyrics,genre", *(f"song {n} of the {['sea', 'road'][n % 2]},{n % 2}" for n in range(24))]
PAIRS = ["a,b,rhyme", *(f"night,{['dog', 'light'][n % 2]},{n % 2}" for n in range(24))]
TRACKS = ["size,price", *(f"{n}.5,{n % 7}.5" for n in range(24))]
PLAYS = ["user_id,item_id", *(f"u{n % 5},{n % 3}" for n in range(24))]
GROUPS = ["word,rhyme,kind", "night,light,perfect", "night,bite,perfect", "dog,fog,perfect"]
ITEMS = pd.DataFrame({"item_id": ["0", "1", "2"], "size": [0.5, 1.5, 4.5]})
# Each job's input field, that table's lines, and its other settings.
JOBS = {
    "train style": ("catalog", SONGS, {"label": "genre", "method": "bayes"}),
    "train rhyme": ("pairs", PAIRS, {"arch": "char", "epochs": 1}),
    "train tracks": ("table", TRACKS, {"inputs": "size", "targets": "price", "epochs": 1}),
    "profiles": ("plays", PLAYS, {"items": ITEMS}),
    "recommend": ("plays", PLAYS, {"items": ITEMS, "method": "popular"}),
    "pairs": ("groups", GROUPS, {"split": "rows"}),
    "lookup": ("catalog", SONGS, {}),
    "pronounce": ("catalog", [*SONGS, "blorfing,1"], {}),
    "score": ("catalog", SONGS, {}),
}


@pytest.mark.parametrize("job", JOBS)
def test_a_stricter_limit_fails_a_run_that_passed(job, tmp_path):
    field, lines, settings = JOBS[job]
    (tmp_path / "in.csv").write_text("\n".join([*lines, "far,too,many,cells,here"]))
    settings = settings | {field: tmp_path / "in.csv"}
    assert Client().submit(job, **settings).wait().rows_rejected == 1
    with pytest.raises(RunError, match="1 rejected: more than --max-rejected 0") as error:
        Client().submit(job, **settings, max_rejected=0, out=tmp_path / "out").wait()
    assert len(pd.read_csv(str(error.value).rpartition(" ")[2])) == 1
    assert not (tmp_path / "out").exists()
