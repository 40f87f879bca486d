"""Loss curves and confusion matrices, as PNG."""

import io
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...batch.job.job import Json
from .metrics import ClassMetrics

# Pillow's own font has no Cyrillic or Greek, and few accents.
_FONT = ImageFont.truetype(Path(__file__).with_name("font") / "DejaVuSans.ttf", 15)
_MOST_CLASSES, _MOST_PANELS, _LONGEST_NAME = 30, 6, 24
_GAP, _LINE, _CELL = 8, 30, 44  # pixels
_PALE, _DARK = np.array([247, 251, 255]), np.array([8, 48, 107])
_CURVES = {"train": "#0072b2", "validation": "#d55e00"}


def _blank(width: float, height: float) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (math.ceil(width), math.ceil(height)), "white")
    return image, ImageDraw.Draw(image)


def _png(image: Image.Image) -> bytes:
    image.save(content := io.BytesIO(), "png")
    return content.getvalue()


def loss_curves(history: Sequence[Json], best_epoch: int) -> bytes:
    image, draw = _blank(720, 420)
    left, top, right, bottom = 90, 40, 690, 360
    epochs = [row["epoch"] for row in history]
    curves = np.array([[row[f"{name}_loss"] for row in history] for name in _CURVES], float)
    finite = curves[np.isfinite(curves)]
    losses = (finite.min(), finite.max()) if finite.size else (0, 1)

    def x(epoch: int) -> float:
        return float(np.interp(epoch, (epochs[0] - 0.5, epochs[-1] + 0.5), (left, right)))

    def y(loss: float) -> float:
        return float(np.interp(loss, losses, (bottom - _GAP, top + _GAP)))

    for loss in set(np.linspace(losses[0], losses[1], 5)):
        draw.line([left, y(loss), right, y(loss)], "gainsboro")
        draw.text((left - _GAP, y(loss)), f"{loss:.4g}", "black", _FONT, "rm")
    for epoch in epochs[:: math.ceil(len(epochs) / 10)]:
        draw.text((x(epoch), bottom + _GAP), str(epoch), "black", _FONT, "mt")
    draw.rectangle([left, top, right, bottom], outline="black")
    draw.line([x(best_epoch), top, x(best_epoch), bottom], "grey")
    for colour, curve in zip(_CURVES.values(), curves, strict=True):
        points = [(x(at), y(loss)) for at, loss in zip(epochs, curve, strict=True)]
        points = [point for point in points if math.isfinite(point[1])]
        draw.line(points, colour, 2)
        for point in points:
            draw.circle(point, 3, colour)
    for number, (name, colour) in enumerate({**_CURVES, "kept": "grey"}.items()):
        draw.text((right - 330 + 120 * number, top - _GAP), f"— {name}", colour, _FONT, "ls")
    draw.text((left - _GAP, top - _GAP), "loss", "black", _FONT, "rs")
    draw.text(((left + right) / 2, bottom + _LINE), "epoch", "black", _FONT, "ma")
    return _png(image)


def confusion_matrices(metrics: Mapping[str, ClassMetrics]) -> bytes:
    """A panel per matrix. A cell is shaded by its share of the true class's rows."""
    shown = list(metrics.items())[:_MOST_PANELS]
    panels = [_matrix(title, *one.confusion(_MOST_CLASSES)) for title, one in shown]
    image, _ = _blank(sum(one.width for one in panels), max(one.height for one in panels))
    for number, panel in enumerate(panels):
        image.paste(panel, (sum(one.width for one in panels[:number]), 0))
    return _png(image)


def _matrix(title: str, classes: Sequence[str], counts: np.ndarray) -> Image.Image:
    title = " ".join(title.split())[: 2 * _LONGEST_NAME]
    names = [" ".join(name.split())[:_LONGEST_NAME] for name in classes]
    cell = max(_CELL, math.ceil(_FONT.getlength(f"{counts.max():,}")) + _GAP)
    side, margin = cell * len(names), math.ceil(max(map(_FONT.getlength, names))) + _LINE + 2 * _GAP
    width = max(side, _FONT.getlength(title), _FONT.getlength("predicted"))
    image, draw = _blank(margin + width + _LINE, _LINE + side + margin)
    draw.text((margin, _GAP), title, "black", _FONT)
    draw.text((margin + side / 2, image.height - _GAP), "predicted", "black", _FONT, "md")
    # Pillow writes only across, so what stands upright is drawn apart and turned.
    below, draw_below = _blank(margin - _LINE, side)
    beside, draw_beside = _blank(side, _LINE)
    draw_beside.text((side / 2, _GAP), "true", "black", _FONT, "ma")
    for row, name in enumerate(names):
        middle = cell * row + cell / 2
        draw.text((margin - _GAP, _LINE + middle), name, "black", _FONT, "rm")
        draw_below.text((below.width - _GAP, middle), name, "black", _FONT, "rm")
    image.paste(below.rotate(90, expand=True), (margin, _LINE + side))
    image.paste(beside.rotate(90, expand=True), (0, _LINE))
    for (row, column), share in np.ndenumerate(counts / counts.sum(1, keepdims=True).clip(1)):
        x, y = margin + cell * column, _LINE + cell * row
        shade = tuple((_PALE + share * (_DARK - _PALE)).astype(int).tolist())
        draw.rectangle([x, y, x + cell - 1, y + cell - 1], shade, "white")
        if count := counts[row, column]:
            colour = "white" if share > 0.55 else "black"
            draw.text((x + cell / 2, y + cell / 2), f"{count:,}", colour, _FONT, "mm")
    return image
