"""Runs torch in a process of its own: a worker's process may not start CUDA, or have children."""

import json
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from ...contract.job import Context, Json
from ...errors import RunError
from .stages import require_torch
from .workspace import CHECKPOINT, Workspace


def train_apart(function: str, settings: Json, workspace: Workspace, name: str = "") -> Json:
    """Call `module:function` with an `TrainingRequest`. A `name` tells a part's trainings apart."""
    require_torch()
    context, checkpoint = workspace.context, workspace.context.file(name + CHECKPOINT)
    order = {"settings": settings, "data": str(workspace.data), "model": str(workspace.model)}
    order |= {"function": function, "checkpoint": checkpoint}
    command = [sys.executable, "-P", "-m", f"{__package__}.training_process"]
    lines = queue.SimpleQueue[bytes]()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:

        def listen() -> None:
            for line in child.stdout or ():
                lines.put(line)
            lines.put(b"")

        listener = threading.Thread(target=listen, daemon=True)
        listener.start()
        try:
            assert child.stdin
            child.stdin.write(json.dumps(order).encode() + b"\n")
            child.stdin.flush()
            result = _follow(lines, context, f"{name}: " * bool(name))
        finally:
            child.kill()
            listener.join()
    context.report("")
    if result is None:
        code = child.returncode
        how = f"{signal.strsignal(-code)}, perhaps for memory" if code < 0 else f"status {code}"
        raise ChildProcessError(f"the training process died ({how})")
    return result


def _follow(lines: queue.SimpleQueue[bytes], context: Context, prefix: str) -> Json | None:
    while True:
        context.checkpoint()
        with suppress(queue.Empty):
            if not (line := lines.get(timeout=1)).endswith(b"\n"):
                return None
            message = json.loads(line)
            if "result" in message:
                return dict(message["result"])
            if "error" in message:
                raise (RunError if message["is_final"] else ChildProcessError)(message["error"])
            context.report(prefix + message["activity"])
