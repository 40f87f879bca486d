from pathlib import PurePosixPath, PureWindowsPath

import pytest

from versemill import InputError, RunError
from versemill.common.batch.storage import paths
from versemill.common.batch.storage.paths import remove, to_path, whole
from versemill.common.batch.storage.records import Record


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with pytest.raises(OSError, match="full"), whole(str(path)) as draft:
        draft.write_text("half")
        raise OSError("full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (path := tmp_path / "a").touch(0o600)
    with whole(str(path)) as draft:
        draft.write_text("new")
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_name_is_never_a_pattern_when_removing(tmp_path):
    for name in ("[ab]", "a"):
        (tmp_path / name).touch()
    remove(str(tmp_path / "[ab]"))
    assert [file.name for file in tmp_path.iterdir()] == ["a"]


@pytest.mark.parametrize("url", ["s3://key:secret@bucket/a", "s3://b/a?Signature=secret"])
def test_urls_with_keys_are_refused_without_showing_them(url):
    with pytest.raises(InputError) as error:
        to_path(url)
    assert "secret" not in str(error.value)


def test_a_record_of_a_later_format_is_not_taken_for_damage(tmp_path):
    (path := tmp_path / "a.json").write_text('{"format": 2}')
    with pytest.raises(RunError, match="later versemill"):
        Record.load(str(path))


@pytest.mark.parametrize(
    ("system", "path", "copy"),
    [
        (PurePosixPath, "/songs/a\\b.csv", "s3://b/songs/a\\b.csv"),
        (PureWindowsPath, "C:\\songs\\*.csv", "s3://b/C/songs/*.csv"),
        (PureWindowsPath, "//host/share/a.csv", "s3://b/hostshare/a.csv"),
    ],
)
def test_a_path_of_any_system_has_a_name_and_can_be_mirrored(monkeypatch, system, path, copy):
    monkeypatch.setattr(paths, "PurePath", system)
    assert paths.mirrored(path, "s3://b") == copy
    assert paths.name_of(path) == copy.rpartition("/")[2]
