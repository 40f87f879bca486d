"""A process of the local pool: a part per line of input, an event per line of output."""

import os
import queue
import sys
import threading

from .limits import local_limits
from .parts import Event, Host, Part, collect_garbage_seldom, perform
from .store import Store


def main() -> None:
    # Whatever a library prints goes to standard error, and cannot pass for an event.
    events = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    collect_garbage_seldom()
    parts, writing = queue.SimpleQueue[bytes](), threading.Lock()

    def listen() -> None:
        for line in sys.stdin.buffer:
            parts.put(line)
        os._exit(0)  # The client is gone, however it went.

    def notify(event: Event) -> None:
        with writing:
            events.write(event.model_dump_json().encode() + b"\n")
            events.flush()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        part = Part.model_validate_json(parts.get())
        store = Store(part.store)
        host = Host(notify, lambda: True, local_limits(store.root))
        notify(perform(store, store.load(part.run), part, host))


if __name__ == "__main__":
    main()
