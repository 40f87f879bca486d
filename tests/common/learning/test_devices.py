"""No GPU is at hand, so torch's answers about GPUs are stood in for. The locks are real."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import torch

from versemill.common.learning.training import devices
from versemill.common.learning.training.devices import training_device
from versemill.common.learning.training.subprocess import _NO_TRITON


@pytest.fixture
def gpus(monkeypatch, tmp_path):
    """Whether each GPU has kernels."""
    working = []

    def try_kernels(gpu):
        if not working[gpu]:
            raise torch.AcceleratorError("CUDA error: no kernel image is available")

    monkeypatch.setenv("VERSEMILL_CACHE", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: bool(working))
    monkeypatch.setattr(torch.cuda, "device_count", lambda: len(working))
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda n: SimpleNamespace(uuid=n))
    monkeypatch.setattr(devices, "_try_kernels", try_kernels)
    return working


def test_trainings_spread_over_the_gpus_and_give_them_back(gpus):
    gpus += [True, True]
    for _ in range(2):
        with ExitStack() as stack:
            found = [stack.enter_context(training_device("auto")).index for _ in range(3)]
        assert found == [0, 1, 0]


@pytest.mark.parametrize(
    ("working", "wanted", "found", "message"),
    [
        ([], "auto", "cpu", ""),
        ([], "cuda", "cpu", "no device cuda,"),
        ([True], "cpu", "cpu", ""),
        ([True], "cuda:1", "cpu", "no device cuda:1"),
        ([True, True], "cuda:1", "cuda:1", ""),
        ([False, True], "auto", "cuda:1", ""),
        ([False], "auto", "cpu", "no kernel image"),
    ],
)
def test_the_choice_and_its_message(gpus, monkeypatch, working, wanted, found, message):
    gpus += working
    said = []
    monkeypatch.setattr(devices.log, "warning", lambda text, *values: said.append(text % values))
    with training_device(wanted) as device:
        assert str(device) == found
    assert [message in one for one in said] == [True] * bool(message)


def test_a_trainings_own_error_is_not_taken_for_a_bad_gpu(gpus):
    gpus += [True]
    with pytest.raises(RuntimeError, match="out of memory"), training_device("auto"):
        raise RuntimeError("out of memory")


def test_torch_knows_our_switch_against_triton(monkeypatch):
    from torch._native.common_utils import check_native_jit_disabled

    for name, value in _NO_TRITON.items():
        monkeypatch.setenv(name, value)
    assert check_native_jit_disabled.__wrapped__()
