"""Files are written whole or not at all, in the folders that each system expects."""

import errno
import os
import stat
import sys
import threading

import platformdirs
import pytest
from platformdirs.macos import MacOS

from rulesdsl import limits, places


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    real, link = tmp_path / "real.html", tmp_path / "link.html"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real.name)
    places.write_whole(link, "£ 円")
    assert (link.is_symlink(), mode(real), real.read_bytes()) == (True, 0o640, b"\xc2\xa3 \xe5\x86\x86")
    assert sorted(os.listdir(tmp_path)) == ["link.html", "real.html"]


def test_a_failed_write_leaves_the_old_file_and_names_it(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "report.html"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space") as raised:
        places.write_whole(path, "new")
    assert (raised.value.filename, path.read_text(), os.listdir(tmp_path)) == (str(path), "old", [path.name])


@pytest.mark.parametrize(
    ("name", "options", "kind"),
    [
        ("there", {"replace": False}, FileExistsError),
        ("missing/file", {}, FileNotFoundError),
        ("missing/", {}, FileNotFoundError),
        (".", {}, IsADirectoryError),
    ],
)
def test_what_cannot_be_written_is_named(name, options, kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "there").write_text("old")
    with pytest.raises(kind) as raised:
        places.write_whole(name, "new", **options)
    assert (raised.value.filename, os.listdir(), (tmp_path / "there").read_text()) == (name, ["there"], "old")


def test_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("円" * 85)
    places.write_whole(path, "new")
    assert path.read_text() == "new"


def test_standard_output_is_written_to_and_not_replaced(capfd):
    print("before")
    places.write_whole("/dev/stdout", "page\n")
    print("after")
    assert capfd.readouterr().out == "before\npage\nafter\n"


def test_a_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    places.write_whole(pipe, "page")
    assert (os.read(reader, 10), pipe.is_fifo()) == (b"page", True)
    os.close(reader)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name)
    return tmp_path


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's folders")
@pytest.mark.parametrize("value", ["", "relative"])
def test_a_relative_xdg_folder_is_ignored(value, home, monkeypatch):
    for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, value)
    assert places.cache_folder() == home / ".cache/monorules"
    assert places.saves_folder() == home / ".local/share/monorules/saves"


def test_only_its_owner_reads_the_folder_of_saves(home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    assert mode(places.saves_folder()) == 0o700
    (home / "monorules/saves").chmod(0o755)
    assert mode(places.saves_folder()) == 0o700


def test_a_mac_uses_its_own_folder_unless_games_are_saved_already(home, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", MacOS)
    assert places.cache_folder() == home / "Library/Caches/monorules"
    assert places.saves_folder() == home / "Library/Application Support/monorules/saves"
    (used := home / ".local/share/monorules/saves").mkdir(parents=True)
    (used / "official.json").write_text("{}")
    assert places.saves_folder() == used


def test_pruning_keeps_the_entries_used_last(home):
    for age, name in enumerate(["point-a", "point-b", "point-c", "other"]):
        places.write_cached(name, b"games")
        os.utime(places.cache_folder() / name, (age, age))
    assert places.read_cached("point-a") == b"games"
    places.prune_cached("point-", 2)
    assert sorted(os.listdir(places.cache_folder())) == ["other", "point-a", "point-c"]


def test_a_thread_keeps_its_deep_stack_when_another_leaves():
    usual, inside, left, seen = sys.getrecursionlimit(), threading.Event(), threading.Event(), []

    def depth(more):
        return 1 + depth(more - 1) if more else 0

    def second():
        with limits.deep_stack():
            inside.set()
            left.wait()
            seen.append(depth(10_000))

    thread = threading.Thread(target=second)
    with limits.deep_stack():
        thread.start()
        inside.wait()
    left.set()
    thread.join()
    assert (seen, sys.getrecursionlimit()) == ([10_000], usual)
