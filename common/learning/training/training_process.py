"""The process that `train_apart` starts: an order on its input, messages on its output."""

import json
import os
import sys
import threading
import traceback
from importlib import import_module
from pathlib import Path

from ...errors import VersemillError, describe


def main() -> None:
    # Whatever a library prints goes to standard error, and cannot pass for a message.
    messages = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    given = json.loads(sys.stdin.readline())

    def say(**message: object) -> None:
        print(json.dumps(message), file=messages, flush=True)

    def die_with_parent() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=die_with_parent, daemon=True).start()
    try:
        from .fit_loop import TrainingRequest

        module, _, function = given["function"].partition(":")
        places = Path(given["data"]), Path(given["model"]), given["checkpoint"]
        order = TrainingRequest(given["settings"], *places, lambda text: say(activity=text))
        say(result=getattr(import_module(module), function)(order))
    except Exception as error:
        if not isinstance(error, VersemillError | OSError):
            traceback.print_exc()
        say(error=describe(error), is_final=isinstance(error, VersemillError))


if __name__ == "__main__":
    main()
