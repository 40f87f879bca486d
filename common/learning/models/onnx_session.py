"""Runs a network that was exported to ONNX."""

from ...runtime.arrays import Array


class OnnxSession:
    def __init__(self, content: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # Parts already run side by side, one on each core.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        self._inputs = [one.name for one in self._session.get_inputs()]

    def __call__(self, **inputs: Array) -> Array:
        """Inputs that the graph lacks are dropped: the exporter leaves out unused ones."""
        outputs: list[Array] = self._session.run(None, {n: inputs[n] for n in self._inputs})
        return outputs[0]
