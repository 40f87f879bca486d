import json

import numpy as np
from safetensors.numpy import save_file

from ...common.contract.job import Context, Counts, Json
from ...common.models.card import Card
from ...common.models.encoder import Encoder, fetch_encoder
from ...common.models.figures import ClassFigures, verdict
from ...common.models.folder import WEIGHTS, ModelRecord, Target
from ...common.models.style_model import VOCABULARY
from ...common.models.workshop import workshop
from .bayes import fit_bayes
from .examples import read_examples
from .linear import fit_linear
from .spec import StyleSpec

_TELLING_WORDS = 15


def train(spec: StyleSpec, part: Json, context: Context) -> Counts:
    with workshop(spec, part, context) as shop:
        examples, encoder = read_examples(spec, shop), None
        if spec.encoder:
            fetch_encoder(spec.encoder, shop.model)
            encoder = Encoder(shop.read)
        is_bayes = spec.method == "bayes"
        fitted = fit_bayes(examples) if is_bayes else fit_linear(examples, encoder, context)
        context.report("")
        arrays = {name: np.ascontiguousarray(array) for name, array in fitted.arrays.items()}
        save_file(arrays, shop.model / WEIGHTS)
        (shop.model / VOCABULARY).write_text(json.dumps(fitted.vocabulary), encoding="ascii")

        classes, judged = np.array(examples.classes, object), fitted.said >= 0
        usual = classes[np.bincount(examples.labels).argmax()]
        target = Target(name=spec.label or "label", classes=examples.classes, usual=usual)
        figures = ClassFigures(target)
        figures.add(
            classes[examples.labels[judged]].tolist(), classes[fitted.said[judged]].tolist()
        )
        words = np.array(fitted.vocabulary["words"], object)
        telling = [
            [name, ", ".join(words[np.argsort(-weights, kind="stable")[:_TELLING_WORDS]])]
            for name, weights in zip(classes, fitted.telling.T, strict=True)
        ]
        card = Card(
            title=f"Style model for {target.name}",
            data=[f"{len(classes):,} classes. The lyrics were cleaned first."],
            split=[
                f"Cross-validation in {examples.folds.max() + 1} folds. {examples.split}",
                "Settings were chosen on the same folds, and the model then fitted on all rows.",
            ][: 1 if is_bayes else 2],
            figures={"validation": figures},
            verdict=verdict([figures]),
            tables={"Most telling words": [["class", "words"], *telling]},
        )
        settings = spec.model_dump(include={"method", "seed"}) | fitted.settings
        settings |= {"encoder": spec.encoder.rpartition("/")[2]} if spec.encoder else {}
        return shop.hand_in(ModelRecord(kind="style", targets=[target], settings=settings), card)
