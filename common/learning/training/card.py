"""A model's card: what it learnt from, and how well it does."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...batch.job.job import Json
from ..models.folder import CARD, ModelRecord
from .metrics import ClassMetrics, Metrics

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|:(?=//)")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass
class Card:
    title: str
    data: list[str]
    split: list[str]
    metrics: dict[str, Metrics]  # by a name for their rows, such as `test`
    warning: str | None
    notes: list[str] = field(default_factory=list)  # printed too, after the metrics
    training: Json | None = None  # what `fit` returned
    tables: dict[str, Sequence[Sequence[object]]] = field(default_factory=dict)  # header first

    def report(self) -> list[str]:
        return [f"{title}: {one.summary()}" for title, one in self.metrics.items()] + self.notes


def _text(value: object) -> str:
    """Format a value, and escape it so that no user's text can act as Markdown or HTML."""
    if isinstance(value, float):
        return f"{value:.3f}"
    text = "" if value is None else f"{value:,}" if type(value) is int else str(value)
    return _MARKUP.sub(r"\\\g<0>", _UNPRINTABLE.sub(" ", text))


def _table(header: Sequence[object], *rows: Sequence[object]) -> str:
    lines = [map(_text, header), ["---"] * len(header), *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {_text(item)}" for item in items)


def class_rows(metrics: ClassMetrics) -> list[list[object]]:
    """A header, and a row of metrics per class."""
    rows: dict[str, list[object]] = {}
    for metric in metrics.table():
        if metric.label is not None:
            rows.setdefault(metric.label, [metric.label]).append(metric.value)
    return [["class", "rows", "precision", "recall", "F1"], *rows.values()]


def classification_only(metrics: Mapping[str, Metrics]) -> dict[str, ClassMetrics]:
    return {title: one for title, one in metrics.items() if isinstance(one, ClassMetrics)}


def write_card(card: Card, record: ModelRecord, folder: Path) -> None:
    from .plots import confusion_matrices, loss_curves

    blocks = [f"# {_text(card.title)}", *([f"**{_text(card.warning)}**"] if card.warning else [])]
    blocks += ["## Data", _list(card.data), "## Split", _list(card.split)]
    blocks += ["## Figures", _list(card.report())]
    if classified := classification_only(card.metrics):
        (folder / "confusion.png").write_bytes(confusion_matrices(classified))
        blocks.append("![Confusion matrix](confusion.png)")
    for title, metrics in classified.items():
        blocks += [f"### {_text(title)}", _table(*class_rows(metrics))]
    if training := card.training:
        (folder / "loss.png").write_bytes(loss_curves(training["history"], training["best_epoch"]))
        facts = [
            f"It trained on {training['device']}, and {training['ending']}.",
            f"Epoch {training['best_epoch']} of {len(training['history'])} is kept, "
            "as it had the lowest validation loss.",
        ]
        if training["resumed_after"] is not None:
            facts.append(f"It was resumed in epoch {training['resumed_after'] + 1}.")
        blocks += ["## Training", _list(facts), "![Loss curves](loss.png)"]
    for title, rows in card.tables.items():
        blocks += [f"## {_text(title)}", _table(*rows)]
    plain = [item for item in record.settings.items() if isinstance(item[1], str | int | float)]
    blocks += ["## Settings", _table(["setting", "value"], *((a, str(b)) for a, b in plain))]
    (folder / CARD).write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
