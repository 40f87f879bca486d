import json

import numpy as np
import pyarrow as pa
from safetensors.numpy import save_file

from ...common.batch.storage.paths import name_of
from ...common.learning.models.encoder import Encoder, fetch_encoder
from ...common.learning.models.folder import WEIGHTS, ModelRecord, Target
from ...common.learning.models.style_model import VOCABULARY
from ...common.learning.training.card import Card
from ...common.learning.training.metrics import ClassMetrics, baseline_warning
from ...common.learning.training.workspace import Workspace, training_part
from .bayes import fit_bayes
from .examples import read_examples
from .linear import fit_linear
from .spec import StyleSpec

_TOP_WORDS = 15


@training_part
def train(spec: StyleSpec, workspace: Workspace) -> tuple[ModelRecord, Card]:
    examples, encoder = read_examples(spec, workspace), None
    if spec.encoder:
        fetch_encoder(spec.encoder, bool(spec.attachments()), workspace.model)
        encoder = Encoder(workspace.read)
    is_bayes = spec.method == "bayes"
    fitted = fit_bayes(examples) if is_bayes else fit_linear(examples, encoder, workspace.context)
    workspace.context.report("")
    arrays = {name: np.ascontiguousarray(array) for name, array in fitted.arrays.items()}
    save_file(arrays, workspace.model / WEIGHTS)
    (workspace.model / VOCABULARY).write_text(json.dumps(fitted.vocabulary), encoding="ascii")

    classes = np.array(examples.classes, object)
    usual = classes[np.bincount(examples.labels).argmax()]
    target = Target(name=spec.label or "label", classes=examples.classes, usual=usual)
    metrics = ClassMetrics(target)
    true, predicted = classes[examples.labels], classes[fitted.predicted]
    metrics.add(pa.array(true), pa.array(predicted, mask=fitted.predicted < 0))
    words = np.array(fitted.vocabulary["words"], object)
    importance = [
        [name, ", ".join(words[np.argsort(-weights, kind="stable")[:_TOP_WORDS]])]
        for name, weights in zip(classes, fitted.importance.T, strict=True)
    ]
    card = Card(
        title=f"Style model for {target.name}",
        data=[f"{len(classes):,} classes. The lyrics were cleaned first."],
        split=[
            f"Cross-validation in {examples.folds.max() + 1} folds. {examples.split}",
            "Settings were chosen on the same folds, and the model then fitted on all rows.",
        ][: 1 if is_bayes else 2],
        metrics={"validation": metrics},
        warning=baseline_warning([metrics]),
        tables={"Most telling words": [["class", "words"], *importance]},
    )
    settings = spec.model_dump(include={"method", "seed"}) | fitted.settings
    settings |= {"encoder": name_of(spec.encoder)} if spec.encoder else {}
    return ModelRecord(kind="style", targets=[target], settings=settings), card
