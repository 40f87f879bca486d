"""Loss curves and confusion matrices, as PNG."""

import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ...batch.job.job import Json
from .metrics import ClassMetrics

_MOST_CLASSES, _MOST_PANELS, _LONGEST_NAME = 30, 6, 24


def _png(figure: Figure) -> bytes:
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(content, format="png", dpi=100, bbox_inches="tight")
    return content.getvalue()


def loss_curves(history: Sequence[Json], best_epoch: int) -> bytes:
    figure = Figure(figsize=(6, 3.5))
    axes = figure.subplots()
    epochs = [row["epoch"] for row in history]
    for name, style in (("train", ".--"), ("validation", ".-")):
        axes.plot(epochs, [row[f"{name}_loss"] for row in history], style, label=name)
    axes.axvline(best_epoch, color="grey", linewidth=0.8, label="kept")
    axes.set(xlabel="epoch", ylabel="loss")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()
    return _png(figure)


def confusion_matrices(metrics: Mapping[str, ClassMetrics]) -> bytes:
    """A panel per matrix. A cell is shaded by its share of the true class's rows."""
    panels = [(title, *one.confusion(_MOST_CLASSES)) for title, one in metrics.items()]
    panels = panels[:_MOST_PANELS]
    side = 2.5 + 0.42 * max(len(classes) for _, classes, _ in panels)
    figure = Figure(figsize=(side * len(panels), side), layout="constrained")
    for number, (title, classes, counts) in enumerate(panels, 1):
        axes = figure.add_subplot(1, len(panels), number)
        shares = counts / counts.sum(1, keepdims=True).clip(1)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        names = [" ".join(name.split())[:_LONGEST_NAME] for name in classes]
        axes.set_xticks(range(len(names)), names, rotation=45, ha="right", parse_math=False)
        axes.set_yticks(range(len(names)), names, parse_math=False)
        axes.set(xlabel="predicted", ylabel="true")
        axes.set_title(title[: 2 * _LONGEST_NAME], parse_math=False)
        for row, column in np.argwhere(counts).tolist():
            colour = "white" if shares[row, column] > 0.6 else "black"
            count = f"{counts[row, column]:,}"
            axes.text(column, row, count, ha="center", va="center", color=colour, fontsize=8)
    return _png(figure)
