import pyarrow as pa

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import REJECTS, save_rows
from ...common.batch.tables.stages.chunks import process_chunk
from ...common.learning.models.predictions import prediction_columns
from ...common.learning.models.predictors import load_predictor
from .spec import PredictSpec


def predict(spec: PredictSpec, piece: Json, context: Context) -> Counts:
    model = load_predictor(spec.model)

    def predicted(rows: pa.Table) -> pa.Table:
        predictions = model.predict(rows, spec.explain)
        notes = {"notes": pa.array(predictions.notes, pa.string())}
        return pa.table({"id": rows["id"]} | prediction_columns(model.targets, predictions) | notes)

    if spec.table:
        return process_chunk(piece, context, predicted)
    given = pa.table({"id": ["1"], "lyrics": [spec.text]})
    return save_rows(context, predicted(given), REJECTS.empty_table())
