"""Finds a training its device: a GPU that works and that the fewest others use, or else the CPU."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

import torch
from filelock import BaseFileLock, FileLock, Timeout

from ...errors import describe
from ...runtime.cache import cache_folder

log = logging.getLogger(__name__)


@contextmanager
def training_device(wanted: str) -> Iterator[torch.device]:
    """`wanted` is `auto`, `cpu`, `cuda` or `cuda:N`. A GPU counts as taken until the block ends."""
    gpus = _visible_gpus(wanted)
    failure = f"torch finds no device {wanted}" if wanted.startswith("cuda") else ""
    while gpus:
        gpu, lock = _reserve(gpus)
        try:
            _try_kernels(gpu)
        except RuntimeError as error:
            failure = f"torch cannot use GPU {gpu} ({describe(error)})"
            del gpus[gpu]
        else:
            yield torch.device("cuda", gpu)
            return
        finally:
            lock.release()
    if failure:
        log.warning("%s, so this trains on the CPU", failure)
    yield torch.device("cpu")


def _visible_gpus(wanted: str) -> dict[int, str]:
    """Each one's number here, and its UUID, which no `CUDA_VISIBLE_DEVICES` changes."""
    if wanted == "cpu" or not torch.cuda.is_available():
        return {}
    gpus = range(torch.cuda.device_count())
    chosen = (gpu for gpu in gpus if wanted in ("auto", "cuda", f"cuda:{gpu}"))
    return {gpu: str(torch.cuda.get_device_properties(gpu).uuid) for gpu in chosen}


def _reserve(gpus: Mapping[int, str]) -> tuple[int, BaseFileLock]:
    """No GPU gets a second training until each has a first. A lock ends with its process."""
    seat = 0
    while True:
        for gpu, uuid in gpus.items():
            lock = FileLock(cache_folder() / "gpus" / f"{uuid}-{seat}.lock", blocking=False)
            with suppress(Timeout):
                lock.acquire()
                return gpu, lock
        seat += 1


def _try_kernels(gpu: int) -> None:
    """`is_available()` is true even of a card for which torch or its cuDNN has no kernels."""
    torch.cuda.set_device(gpu)
    device = torch.device("cuda", gpu)
    outputs, _ = torch.nn.LSTM(8, 8, device=device)(torch.ones(2, 2, 8, device=device))
    (outputs[0] @ outputs[0].T).sum().item()
