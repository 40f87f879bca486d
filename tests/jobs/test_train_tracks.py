import json

import numpy as np
import pandas as pd
import pytest

from versemill import Client, InputError


def tracks(count, seed=0):
    rng = np.random.default_rng(seed)
    energy, key, label = rng.random(count), rng.integers(0, 12, count), rng.integers(0, 40, count)
    columns = {"track_id": [f"t{n}" for n in range(count)], "Energy": energy, "key": key}
    columns |= {"label": [f"label {n}" for n in label], "points": 2.0**label}
    columns |= {"genre": np.where(label >= 20, "hit", "folk"), "tempo": 100 + 10 * (key % 3)}
    return pd.DataFrame(columns | {"valence": 0.1 + 0.8 * energy**2})


@pytest.fixture(scope="module")
def model(tmp_path_factory, shared_cluster):
    folder, table = tmp_path_factory.mktemp("tracks"), tracks(600)
    table.loc[:9, "Energy"], table.loc[10:19, "valence"] = np.nan, np.nan
    table.to_csv(folder / "tracks.csv", sep=";", decimal=",", index=False)
    Client(folder / "store", shared_cluster.redis.url).submit(
        "train tracks",
        table=folder / "tracks.csv",
        inputs="energy,key,label_band",
        targets=["genre", "bpm_group", "valence"],
        band="label:points",
        bpm_from="tempo",
        epochs=15,
        out=folder / "model",
    ).wait()
    return folder / "model"


def test_columns_are_told_apart_and_derived(model):
    energy, key, band = json.loads((model / "model.json").read_text())["settings"]["inputs"]
    assert (energy["categories"], len(key["categories"])) == (None, 12)
    assert [band["bands"][f"label {n}"] for n in (39, 38, 37, 0)] == [0, 0, 1, 19]


def test_it_predicts_every_target(model):
    table = tracks(200, seed=1).drop(columns="points")
    found = Client().submit("predict", model=model, table=table).result()
    assert list(found.id) == list(table.track_id)
    assert (found.predicted_genre == table.genre).all()
    assert list(found.predicted_bpm_group) == [f"{low}-{low + 10}" for low in table.tempo]
    assert np.abs(found.predicted_valence - table.valence).mean() < 0.05

    figures = Client().submit("evaluate", model=model, table=table).result()
    assert figures.query("figure == 'r2'").value.item() > 0.9
    assert list(figures.query("figure == 'accuracy'").value) == [1, 1]


def test_it_names_the_inputs_that_decided(model):
    table = pd.DataFrame({"energy": [0.97], "key": 5, "label": "label 3"})
    found = Client().submit("predict", model=model, table=table, explain=True).result()
    first = [why.split(", ")[0] for why in found.filter(like="because_").iloc[0]]
    assert first == ["label = label 3", "key = 5", "energy = 0.97"]


def test_missing_and_unseen_values(model):
    table = pd.DataFrame({"ENERGY": [None, "loud", "1e9"], "key": [3, 99, 3], "label": "label 39"})
    found = Client().submit("predict", model=model, table=table).result()
    assert list(found.predicted_genre) == ["hit"] * 3
    assert found.predicted_valence.between(0.1, 0.9).all()
    notes = ["energy is missing", "energy is no number; key was not seen in training", ""]
    assert list(found.notes) == notes


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (tracks(50), {"inputs": "key,mood"}, "no 'mood' column"),
        (tracks(50), {"inputs": "key,Genre"}, "genre is among the inputs"),
        (tracks(50), {"inputs": "tempo", "targets": "bpm_group", "bpm_from": "tempo"}, "through"),
        (tracks(50), {"bpm_edges": "0,100,90"}, "rising"),
        (tracks(50), {"numbers": "genre"}, "holds no numbers"),
        (tracks(50).assign(genre="one"), {}, "single class"),
        (tracks(50), {"device": "tpu"}, "auto, cpu, cuda or cuda:N"),
        (tracks(5), {}, "too few rows"),
    ],
)
def test_wrong_input(table, settings, message):
    settings = {"inputs": "key", "targets": "genre"} | settings
    with pytest.raises(InputError, match=message):
        Client().submit("train tracks", table=table, **settings).wait()
