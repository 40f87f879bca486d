import json
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest

from harness import PYTHONPATH, SAMPLE, environment, signal_group, start_command, until, versemill
from versemill import Client, InputError, RunError
from versemill.common.lyrics.languages.english import ENGLISH
from versemill.jobs.train_rhyme.sounds import sound_classes, words_to_teach


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("rhyme")


@pytest.fixture(scope="module")
def pairs(folder):
    client = Client(folder / "store", broker="")
    client.submit("lookup", catalog=SAMPLE, max=25, out=folder / "groups").wait()
    client.submit("pairs", groups=folder / "groups", rows=6000, out=folder / "pairs.csv").wait()
    return folder / "pairs.csv"


@pytest.fixture(scope="module")
def model(folder, pairs):
    client = Client(folder / "store", broker="")
    client.submit("train rhyme", pairs=pairs, epochs=4, out=folder / "model").wait()
    return folder / "model"


def record(model):
    return json.loads((model / "model.json").read_text())


def test_the_folder_and_its_card(model):
    names = {path.name.partition(".out.")[0] for path in model.iterdir()}
    wanted = "model.json weights.safetensors encoder.onnx head.onnx card.md log.csv events"
    assert names == {*wanted.split(), "loss.png", "confusion.png"}
    figures = record(model)["figures"]
    assert figures["test, phrases never seen in training"]["accuracy"] > 0.85
    assert figures["test, phrases that recur"]["rows"] > 0
    log = pd.read_csv(model / "log.csv")
    assert (
        f"Epoch {log.validation_loss.idxmin() + 1} of 4 is kept" in (model / "card.md").read_text()
    )


def test_using_it_needs_no_torch(model, pairs, tmp_path):
    (tmp_path / "torch.py").write_text("raise ImportError('not here')")
    env = environment() | {"PYTHONPATH": os.pathsep.join([str(tmp_path), PYTHONPATH])}
    judged = versemill("evaluate", model, pairs, "-o", tmp_path / "figures.csv", env=env)
    unseen = record(model)["figures"]["test, phrases never seen in training"]
    figures = pd.read_csv(tmp_path / "figures.csv").query("label.isna()").set_index("figure")
    assert figures.value["accuracy"] == pytest.approx(unseen["accuracy"], abs=0.002)
    assert "not of the test split" in judged.stdout
    assert (tmp_path / "figures.confusion.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("settings", "judged"),
    [
        ({"where": "kind=perfect"}, "split == 'test' and kind == 'perfect'"),
        ({"where": "Split=train"}, "split == 'train'"),
        ({"where": ["split=train", "kind=near"]}, "split == 'train' and kind == 'near'"),
        ({"where": "fold=train", "column": "split=fold"}, "split == 'train'"),
        ({"where": "fold=train"}, None),
    ],
)
def test_only_a_condition_on_the_split_judges_training_rows(model, pairs, settings, judged):
    table = pd.read_csv(pairs, keep_default_na=False).eval("fold = split")
    run = Client().submit("evaluate", model=model, table=table, **settings)
    if judged:
        assert run.wait().rows_written == len(table.query(judged)) > 0
    else:
        with pytest.raises(InputError, match="no row can be judged"):
            run.wait()


def test_rhyme_and_score_use_it(model, client):
    table = pd.DataFrame(
        {"a": ["night", "light", "night", "猫"], "b": ["light", "night", "dog", "a"]}
    )
    found = client.submit("rhyme", pairs=table, model=model).result()
    assert found.score[0] == found.score[1] > 0.5 > found.score[2]
    assert list(found.kind) == ["perfect", "perfect", "none", "unknown"]

    songs = pd.DataFrame({"lyrics": ["I keep the light\nawake all night\nto feed my dog", ""]})
    scores = client.submit("score", catalog=songs, rhyme_model=model, detail=True).result()
    assert list(scores.scheme[0]) == [1, 1, 2]
    link = next(link for link in scores.rhyme_links[0] if link["kind"] == "perfect")
    assert link["score"] == pytest.approx(found.score[0], abs=1e-3)


def test_a_damaged_or_missing_model_is_named(model, tmp_path):
    copy = shutil.copytree(model, tmp_path / "copy")
    (copy / "head.onnx").write_bytes(b"no")
    with pytest.raises(InputError, match=r"head\.onnx is damaged"):
        Client().submit("rhyme", a="a", b="b", model=copy).wait()
    with pytest.raises(InputError, match="is no model"):
        Client().submit("rhyme", a="a", b="b", model=tmp_path)
    with pytest.raises(InputError, match="is a rhyme model"):
        Client().submit("score", catalog=SAMPLE, style_model=model)
    with pytest.raises(InputError, match="needs a style or tracks model"):
        Client().submit("predict", model=model, table=SAMPLE, explain=True)


def test_a_killed_training_goes_on_to_the_same_weights(pairs, tmp_path):
    plain = pd.read_csv(pairs, keep_default_na=False)[["a", "b", "rhyme"]].head(1500)
    plain[:700].to_csv(tmp_path / "one.csv", index=False)
    words = plain[700:].replace({"rhyme": {0: "No", 1: "yes"}}).rename(columns=str.upper)
    pd.concat([words, pd.DataFrame({"A": ["x"], "B": ["y"], "RHYME": ["maybe"]})]).to_csv(
        tmp_path / "two.csv", sep=";", index=False
    )
    command = ["train", "rhyme", tmp_path / "one.csv", tmp_path / "two.csv", "--arch", "char"]
    command += ["--epochs", 4, "-o"]
    training = start_command(*command, tmp_path / "resumed")
    until(lambda: list(Path(tmp_path, "store").glob("work/*/*/checkpoint.safetensors")))
    children = psutil.Process(training.pid).children(recursive=True)
    signal_group(training, signal.SIGKILL)
    training.communicate()
    until(lambda: all(not one.is_running() or one.status() == "zombie" for one in children))

    assert (
        "1,501 rows in, 1,500 used, 1 rejected" in versemill(*command, tmp_path / "resumed").stdout
    )
    assert "It was resumed" in (tmp_path / "resumed/card.md").read_text()
    assert list(pd.read_csv(tmp_path / "resumed/rejected.csv").text) == ["x,y,maybe,"]
    versemill(*command, tmp_path / "whole", env=environment(store=tmp_path / "other"))
    resumed, whole = (record(tmp_path / name)["files"] for name in ("resumed", "whole"))
    assert resumed["weights.safetensors"] == whole["weights.safetensors"]

    # The exported ensemble reads phrases of any length, in either order.
    long = "a long way home in the night"
    pairs = pd.DataFrame({"a": [long, "light", "a", long], "b": ["light", long, "a", "window"]})
    found = Client().submit("predict", model=tmp_path / "whole", table=pairs).result()
    one_way, other_way, _, no_rhyme = found.probability_rhyme_1
    assert one_way == pytest.approx(other_way)
    assert one_way > no_rhyme


def test_no_held_out_word_is_taught():
    phrases = ["night", "light", "moon", "the moon", "know it", "zzxq"]
    is_trained, lexicon = np.array([1, 0, 0, 1, 1, 1], bool), ENGLISH.lexicon()
    taught = words_to_teach(phrases, is_trained, lexicon, 10**6, 0)
    assert set(taught) & {*phrases, "the", "know", "it"} == {"night", "know it"}
    assert len(taught) > 100_000

    poet, know_it, cat = sound_classes(["poet", "know it", "cat"], lexicon)[:, :, 0]
    assert poet[0] == know_it[0] != know_it[1] != cat[0]


def test_characters_of_another_language_are_learnt_from_the_pairs_alone(tmp_path):
    rng, endings = random.Random(0), ["ама", "ор", "ить", "ус"]
    sides = [[rng.choice(endings) for _ in "ab"] for _ in range(600)]
    rows = [["".join(rng.choices("бвгдкл", k=3)) + end for end in ends] for ends in sides]
    table = pd.DataFrame(rows, columns=["a", "b"]).assign(rhyme=[a == b for a, b in sides])
    Client().submit("train rhyme", pairs=table, arch="char", epochs=8, out=tmp_path / "m").wait()
    assert "words_taught" not in record(tmp_path / "m")["settings"]
    pairs = pd.DataFrame({"a": ["мама", "мама"], "b": ["рама", "двор"]})
    found = Client().submit("predict", model=tmp_path / "m", table=pairs).result()
    assert list(found.probability_rhyme_1 > 0.5) == [True, False]


def test_a_loss_that_is_no_number_stops_it(pairs):
    with pytest.raises(RunError, match="not a number"):
        Client().submit(
            "train rhyme", pairs=pairs, arch="char", limit=300, learning_rate=1e30
        ).wait()


@pytest.mark.parametrize(
    ("labels", "message"),
    [([1] * 9, "single class"), ([0, 1], "too few rows"), ([2] * 9, "neither")],
)
def test_pairs_that_teach_nothing(labels, message):
    with pytest.raises(InputError, match=message):
        Client().submit(
            "train rhyme", pairs=pd.DataFrame({"a": "x", "b": "y", "rhyme": labels})
        ).wait()


def test_no_one_elses_files_are_replaced(pairs, model, tmp_path):
    (shutil.copytree(model, tmp_path / "copy") / "notes.txt").write_text("mine")
    for out, message in (
        ("copy", "not ours"),
        ("copy/notes.txt", "a folder"),
        ("m.csv", "a folder"),
    ):
        with pytest.raises(InputError, match=message):
            Client().submit("train rhyme", pairs=pairs, out=tmp_path / out)


def test_without_the_extra_it_says_how_to_install_it(pairs):
    script = (
        "import sys; sys.modules['torch'] = None; from versemill.client.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "train", "rhyme", pairs]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 2
    assert "versemill[train]" in refused.stderr


@pytest.mark.parametrize("arch", ["char", "phoneme"])
def test_packed_rows_as_on_a_gpu_encode_as_unpadded_ones(arch):
    import torch

    from versemill.jobs.train_rhyme.networks import Siamese

    encoder, lengths = Siamese(arch).encoder.eval(), torch.tensor([7, 4, 4, 1])
    tokens = torch.randint(1, 120, (4, 7)) * (torch.arange(7) < lengths[:, None])
    alone = [encoder(row[None, :length]) for row, length in zip(tokens, lengths, strict=True)]
    assert torch.allclose(encoder(tokens, lengths), torch.cat(alone), atol=1e-5)
