"""The part that prepares the pairs, has a network trained on them, and evaluates it."""

from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...common.learning.models.folder import ModelRecord, Target
from ...common.learning.models.rhyme_model import RhymeModel, Tokenized, tokenize
from ...common.learning.models.user_lexicon import language_with
from ...common.learning.training.card import Card
from ...common.learning.training.metrics import ClassMetrics, Metrics, baseline_warning
from ...common.learning.training.subprocess import train_in_subprocess
from ...common.learning.training.workspace import Workspace, training_part
from .examples import SPLITS, TEST, TRAIN, VALIDATION, number_rows, split_rows
from .rows import TOKENIZED, blocks
from .sounds import sound_lessons
from .spec import TrainRhymeSpec

_ALPHABET = 254
_BASELINE_LETTERS = 2
_RECURRENCE = ["phrases never seen in training", "one phrase seen", "phrases that recur"]


@training_part
def train(spec: TrainRhymeSpec, workspace: Workspace) -> tuple[ModelRecord, Card]:
    workspace.context.report("numbering the pairs")
    phrases = number_rows(workspace)
    counts = split_rows(workspace.data, phrases, spec.seed)
    settings = spec.model_dump(include={"arch", "epochs", "learning_rate", "seed"})
    lexicon = language_with(spec.lexicon).lexicon()
    added, sounds = list[str](), np.zeros((len(phrases), 0), np.int16)
    if spec.arch == "char":
        letters = Counter("".join(phrases)).most_common(_ALPHABET)
        settings["alphabet"] = sorted(letter for letter, _ in letters)
        added, sounds = sound_lessons(phrases, lexicon, int(counts[TRAIN].sum()), spec.seed)
    tokenized = tokenize([*phrases, *added], settings, lexicon)
    np.savez(workspace.data / TOKENIZED, **tokenized._asdict(), sounds=sounds, added=len(added))
    if added:
        tokenized = tokenize(phrases, settings, lexicon)
    training = train_in_subprocess(f"{__package__}.task:train", settings, spec.device, workspace)
    settings |= {"width": training["width"], "training_rows": int(counts[TRAIN].sum())}

    target = Target(name="rhyme", classes=["0", "1"], usual=str(counts[TRAIN].argmax()))
    judged = next(split for split in (TEST, VALIDATION, TRAIN) if counts[split].any())
    record = ModelRecord(kind="rhyme", targets=[target], settings=settings)
    model = RhymeModel(record, workspace.read)
    confusions, baseline = _evaluate(model, workspace.data, SPLITS[judged], tokenized, phrases)
    metrics = _metrics(confusions, SPLITS[judged], target)
    card = Card(
        title=f"Rhyme model, {spec.arch} network",
        data=[f"{len(phrases):,} distinct phrases."],
        split=[
            f"{name}: {rhymes + others:,} rows, of which {rhymes:,} rhyme."
            for name, (others, rhymes) in zip(SPLITS, counts.tolist(), strict=True)
        ],
        metrics=metrics,
        warning=baseline_warning([metrics[SPLITS[judged]]]),
        notes=[f"The rule of the same last two letters has accuracy {baseline:.3f}."],
        training=training,
    )
    if silent := int(np.sum(tokenized.lengths[tokenized.readings[:, 0]] == 0)):
        card.notes.append(f"{silent:,} phrases have no English sound: try --arch char.")
    if sounds.size:
        card.data.append(
            "It also learnt the sounds of the training rows' words, and of "
            f"{len(added):,} English words that no row holds."
        )
    if judged == TRAIN:
        card.notes.append("There are too few rows to hold any back, so these figures flatter.")
    return record, card


def _evaluate(
    model: RhymeModel, folder: Path, split: str, tokenized: Tokenized, texts: list[str]
) -> tuple[NDArray[np.int64], float]:
    """Confusion matrices for pairs with 0, 1 and 2 phrases seen in training; and the baseline."""
    seen = np.zeros(len(texts), np.int64)
    for rows in blocks(folder, "train"):
        seen[rows[:, :2]] = 1
    endings = np.unique([text[-_BASELINE_LETTERS:] for text in texts], return_inverse=True)[1]
    encoded, counts, rule_right = model.encode(tokenized), np.zeros((3, 2, 2), np.int64), 0
    for rows in blocks(folder, split):
        a, b, rhyme = rows.T
        predicted = (model.judge(encoded, a, b) >= 0.5).astype(int)
        np.add.at(counts, (seen[a] + seen[b], rhyme, predicted), 1)
        rule_right += int(np.sum((endings[a] == endings[b]) == rhyme))
    return counts, rule_right / int(counts.sum())


def _metrics(counts: NDArray[np.int64], split: str, target: Target) -> dict[str, Metrics]:
    groups = {f"{split}, {name}": one for name, one in zip(_RECURRENCE, counts, strict=True)}
    metrics: dict[str, Metrics] = {}
    for title, confusion in ({split: counts.sum(0)} | ({} if split == "train" else groups)).items():
        if confusion.any():
            metrics[title] = one = ClassMetrics(target)
            one.add_counts(confusion)
    return metrics
