"""Runs a network that was exported to ONNX."""

from typing import Any

from numpy.typing import NDArray


class OnnxSession:
    def __init__(self, content: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = (
            1  # A part is one core's work.
        )
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        self._inputs = [one.name for one in self._session.get_inputs()]

    def __call__(self, **inputs: NDArray[Any]) -> NDArray[Any]:
        """An input that the network makes no use of is not in its graph."""
        outputs: list[NDArray[Any]] = self._session.run(None, {n: inputs[n] for n in self._inputs})
        return outputs[0]
