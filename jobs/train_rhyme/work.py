"""The part that prepares the pairs, has a network trained on them, and judges it."""

from collections import Counter
from pathlib import Path

import numpy as np

from ...common.contract.job import Context, Counts, Json
from ...common.learning.models.folder import ModelRecord, Target
from ...common.learning.models.rhyme_model import RhymeModel, Tokenized, tokenize
from ...common.learning.models.user_lexicon import lexicon_with
from ...common.learning.training.card import Card
from ...common.learning.training.metrics import ClassMetrics, Metrics, baseline_warning
from ...common.learning.training.subprocess import train_in_subprocess
from ...common.learning.training.workspace import open_workspace
from .examples import SPLITS, TEST, TRAIN, VALIDATION, number_rows, split_rows
from .rows import TOKENIZED, blocks
from .spec import TrainRhymeSpec

_ALPHABET = 254
_BASELINE_LETTERS = 2
_RECURRENCE = ["phrases never seen in training", "one phrase seen", "phrases that recur"]


def train(spec: TrainRhymeSpec, part: Json, context: Context) -> Counts:
    with open_workspace(spec, part, context) as workspace:
        context.report("numbering the pairs")
        phrases = number_rows(workspace)
        counts = split_rows(workspace.data, phrases, spec.seed)
        settings = spec.model_dump(include={"arch", "epochs", "learning_rate", "seed"})
        if spec.arch == "char":
            letters = Counter("".join(phrases)).most_common(_ALPHABET)
            settings["alphabet"] = sorted(letter for letter, _ in letters)
        tokenized = tokenize(phrases, settings, lexicon_with(spec.lexicon))
        np.savez(workspace.data / TOKENIZED, **tokenized._asdict())
        training = train_in_subprocess(f"{__package__}.task:train", settings, workspace)
        settings |= {"width": training["width"], "training_rows": int(counts[TRAIN].sum())}

        target = Target(name="rhyme", classes=["0", "1"], usual=str(counts[TRAIN].argmax()))
        judged = next(split for split in (TEST, VALIDATION, TRAIN) if counts[split].any())
        model = RhymeModel(settings, workspace.read)
        metrics, baseline = _judge(
            model, workspace.data, SPLITS[judged], tokenized, phrases, target
        )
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
        if judged == TRAIN:
            card.notes.append("There are too few rows to hold any back, so these figures flatter.")
        return workspace.save_model(
            ModelRecord(kind="rhyme", targets=[target], settings=settings), card
        )


def _judge(
    model: RhymeModel,
    folder: Path,
    split: str,
    tokenized: Tokenized,
    texts: list[str],
    target: Target,
) -> tuple[dict[str, Metrics], float]:
    """The figures of the exported network, and the accuracy of a simple rule."""
    seen = np.zeros(len(texts), np.int64)
    for rows in blocks(folder, "train"):
        seen[rows[:, :2]] = 1
    endings = np.unique([text[-_BASELINE_LETTERS:] for text in texts], return_inverse=True)[1]
    encoded, counts, rule_right = model.encode(tokenized), np.zeros((3, 2, 2), np.int64), 0
    for rows in blocks(folder, split):
        a, b, rhyme = rows.T
        predicted = model.judge(encoded, a, b) >= 0.5
        counts += np.bincount((seen[a] + seen[b]) * 4 + rhyme * 2 + predicted, None, 12).reshape(
            3, 2, 2
        )
        rule_right += int(np.sum((endings[a] == endings[b]) == rhyme))
    groups = {f"{split}, {name}": one for name, one in zip(_RECURRENCE, counts, strict=True)}
    metrics: dict[str, Metrics] = {}
    for title, confusion in ({split: counts.sum(0)} | ({} if split == "train" else groups)).items():
        if confusion.any():
            metrics[title] = one = ClassMetrics(target)
            one.add_counts(confusion)
    return metrics, rule_right / int(counts.sum())
