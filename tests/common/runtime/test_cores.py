import builtins
import os

import pytest

from versemill.common.runtime.cores import usable_cores


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="cgroups are Linux's")
@pytest.mark.parametrize(("limit", "cores"), [("150000 100000", 2), ("max 100000", 64)])
def test_a_container_on_a_large_host_uses_its_cpu_quota(tmp_path, monkeypatch, limit, cores):
    (file := tmp_path / "cpu.max").write_text(limit)

    def redirected(function):
        return lambda path, *rest, **named: function(
            file if path == "/sys/fs/cgroup/cpu.max" else path, *rest, **named
        )

    monkeypatch.setattr(builtins, "open", redirected(open))
    monkeypatch.setattr(os.path, "exists", redirected(os.path.exists))
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    assert usable_cores.__wrapped__() == cores
