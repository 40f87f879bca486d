"""The part that prepares the pairs, has a network trained on them, and judges it."""

from collections import Counter
from pathlib import Path

import numpy as np

from ...common.contract.job import Context, Counts, Json
from ...common.models.apart import train_apart
from ...common.models.card import Card
from ...common.models.figures import ClassFigures, Figures, verdict
from ...common.models.folder import ModelRecord, Target
from ...common.models.rhyme_model import RhymeModel, Spelled, spell
from ...common.models.workshop import workshop
from ...common.phonetics.corrections import lexicon_with
from .examples import SPLITS, TEST, TRAIN, VALIDATION, number_rows, split_rows
from .rows import SPELLED, blocks
from .spec import TrainRhymeSpec

_ALPHABET = 254
_BASELINE_LETTERS = 2
_RECURRENCE = ["phrases never seen in training", "one phrase seen", "phrases that recur"]


def train(spec: TrainRhymeSpec, part: Json, context: Context) -> Counts:
    with workshop(spec, part, context) as shop:
        context.report("numbering the pairs")
        phrases = number_rows(shop)
        counts = split_rows(shop.data, phrases, spec.seed)
        settings = spec.model_dump(include={"arch", "epochs", "learning_rate", "seed"})
        if spec.arch == "char":
            letters = Counter("".join(phrases)).most_common(_ALPHABET)
            settings["alphabet"] = sorted(letter for letter, _ in letters)
        spelled = spell(phrases, settings, lexicon_with(spec.lexicon))
        np.savez(shop.data / SPELLED, **spelled._asdict())
        training = train_apart(f"{__package__}.task:train", settings, shop)
        settings |= {"width": training["width"], "training_rows": int(counts[TRAIN].sum())}

        target = Target(name="rhyme", classes=["0", "1"], usual=str(counts[TRAIN].argmax()))
        judged = next(split for split in (TEST, VALIDATION, TRAIN) if counts[split].any())
        model = RhymeModel(settings, shop.read)
        figures, baseline = _judge(model, shop.data, SPLITS[judged], spelled, phrases, target)
        card = Card(
            title=f"Rhyme model, {spec.arch} network",
            data=[f"{len(phrases):,} distinct phrases."],
            split=[
                f"{name}: {rhymes + others:,} rows, of which {rhymes:,} rhyme."
                for name, (others, rhymes) in zip(SPLITS, counts.tolist(), strict=True)
            ],
            figures=figures,
            verdict=verdict([figures[SPLITS[judged]]]),
            notes=[f"The rule of the same last two letters has accuracy {baseline:.3f}."],
            training=training,
        )
        if silent := int(np.sum(spelled.lengths[spelled.readings[:, 0]] == 0)):
            card.notes.append(f"{silent:,} phrases have no English sound: try --arch char.")
        if judged == TRAIN:
            card.notes.append("There are too few rows to hold any back, so these figures flatter.")
        return shop.hand_in(ModelRecord(kind="rhyme", targets=[target], settings=settings), card)


def _judge(
    model: RhymeModel, folder: Path, split: str, spelled: Spelled, texts: list[str], target: Target
) -> tuple[dict[str, Figures], float]:
    """The figures of the exported network, and the accuracy of a simple rule."""
    seen = np.zeros(len(texts), np.int64)
    for rows in blocks(folder, "train"):
        seen[rows[:, :2]] = 1
    endings = np.unique([text[-_BASELINE_LETTERS:] for text in texts], return_inverse=True)[1]
    encoded, counts, rule_right = model.encode(spelled), np.zeros((3, 2, 2), np.int64), 0
    for rows in blocks(folder, split):
        a, b, rhyme = rows.T
        said = model.judge(encoded, a, b) >= 0.5
        counts += np.bincount((seen[a] + seen[b]) * 4 + rhyme * 2 + said, None, 12).reshape(3, 2, 2)
        rule_right += int(np.sum((endings[a] == endings[b]) == rhyme))
    groups = {f"{split}, {name}": one for name, one in zip(_RECURRENCE, counts, strict=True)}
    figures: dict[str, Figures] = {}
    for title, confusion in ({split: counts.sum(0)} | ({} if split == "train" else groups)).items():
        if confusion.any():
            figures[title] = one = ClassFigures(target)
            one.add_counts(confusion)
    return figures, rule_right / int(counts.sum())
