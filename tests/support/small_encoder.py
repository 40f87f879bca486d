"""A folder that `--encoder` accepts."""

import json

import numpy as np
import onnx


def write_encoder(folder, seed):
    """A table of random vectors, one for each word."""
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    words = {word: n for n, word in enumerate("? salt sail truck dust".split())}
    model = {"type": "WordLevel", "vocab": words, "unk_token": "?"}
    tokenizer = {"version": "1.0", "model": model, "pre_tokenizer": {"type": "Whitespace"}}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    network = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["" : 17]>
        encoder (int64[1, n] input_ids) => (float[1, n, 4] out) { out = Gather(table, input_ids) }
    """)
    vectors = np.random.default_rng(seed).random((len(words), 4), np.float32)
    network.graph.initializer.append(onnx.numpy_helper.from_array(vectors, "table"))
    onnx.save(network, folder / "onnx/model.onnx")
    return (folder / "onnx/model.onnx").read_bytes()
