"""The `versemill` command's process. What it sets must precede the libraries' imports."""

import gc
import io
import os
import sys

from ..common.errors import VersemillError
from ..common.runtime.cores import ONE_THREAD

_INTERRUPTED = 130


def main() -> None:
    gc.disable()  # What the imports make lives to the end, so no collection need walk it.
    os.environ.update(ONE_THREAD | os.environ)
    os.environ["PYTHONSAFEPATH"] = "1"  # Processes that libraries start import nothing from here.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Finding them reads every package.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    from ..workers.memory import tune_memory
    from .commands import command_line
    from .progress import show_log
    from .terminal import warn

    app = command_line(sys.argv[1] if sys.argv[1:] else "")
    show_log()
    gc.freeze()
    tune_memory()
    gc.enable()
    try:
        app()
    except VersemillError as error:
        warn(f"Error: {error}")
        sys.exit(error.exit_status)
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            os._exit(_INTERRUPTED)  # Python would wait for the part that a thread is doing.
        raise
    finally:
        gc.freeze()  # Python collects several times as it exits.
