"""A save that is in use, or has changed since it was read, is never overwritten."""

import json
import os
import random
import subprocess
from contextlib import contextmanager

import pytest

from rulesdsl import loading
from rulesdsl.table import save_file, saves
from rulesdsl.table.autosave import default_file
from rulesdsl.table.save_file import SaveConflict, SaveFile
from rulesdsl.table.saves import Setup
from rulesdsl.table.seating import seats
from rulesdsl.table.table import Table
from tests.support import COMMAND, environment, invoke
from tests.terminal.drivers import Terminal, typing

RULES = """
players: 2
decisions: {waiting: {ask: Wait or wave., default: wait}}
actions: {wait: {during: waiting}, wave: {during: waiting, log: "{player} waves."}}
rules: {go: {on: turn, do: ask player waiting}}
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (rules := tmp_path / "rules.yaml").write_text(RULES)
    typing("play", rules, "--human", "Kim", "--save", "game.json")
    rules.unlink()
    return tmp_path / "game.json"


@contextmanager
def resumed(path, **env):
    """Another process that has resumed the game, and waits for an answer."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "resume", path], text=True, env=environment(**env), **pipes) as process:
        next(line for line in process.stdout if "Enter:" in line)
        yield process


def turns(path):
    return json.loads(path.read_text())["turns"]


def new_table(text=RULES):
    compiled = loading.load(loading.Recipe("rules.yaml", text=text)).compiled
    table = Table(compiled, Setup(compiled.stack, seats(compiled, ["Kim"], (), 2), 1))
    table.start()
    table.play_on()
    return table


def test_a_game_in_use_goes_on_only_in_a_copy_and_a_kill_leaves_no_lock(game, tmp_path):
    with resumed(game) as first:
        before, second = game.read_text(), invoke("resume", "game.json", input="wave\n")
        assert second.exit_code == 1 and "in use" in second.stderr
        assert "monorules resume game.json --save game-2.json" in second.stderr
        typing("resume", "game.json", "--save", "game-2.json", lines=["wave"] * 25)
        assert "in use" in typing("resume", "game-2.json", lines=["save game.json"])
        assert "in use" in invoke("play", "official", "--save", game).stderr
        assert game.read_text() == before and turns(tmp_path / "game-2.json") == 51
        first.kill()
    assert sorted(os.listdir()) == ["game-2.json", "game.json"]
    typing("resume", game, lines=["wave"])
    assert turns(game) == 3


def test_a_game_that_was_changed_behind_the_lock_is_kept_and_so_is_ours(game, tmp_path):
    with resumed(game, XDG_CACHE_HOME=str(tmp_path / "cache")) as first:
        typing("resume", game, lines=["wave"] * 25)
        errors = first.communicate("wave\n")[1]
    assert first.returncode == 1 and "changed since it was read" in errors and "game-2.json" in errors
    assert (turns(game), turns(tmp_path / "game-2.json")) == (51, 3)


def test_a_terminal_offers_the_other_name(game, tmp_path):
    with Terminal("resume", "game.json", "--pace", 0) as first:
        first.wait("Wait or wave.")
        with Terminal("resume", "game.json") as second:
            second.wait("Play on in a copy, game-2.json?").type("y\r", "Wait or wave.")
        game.write_text("precious")
        first.type("wave\r", "has been changed", "Save in game-3.json").type("\r", "Saved in game-3.json")
    assert game.read_text() == "precious" and turns(tmp_path / "game-3.json") == 3


def test_a_copy_does_not_replace_a_file_unasked(game, tmp_path):
    (other := tmp_path / "other.json").write_text("precious")
    assert invoke("resume", game, "--save", other).exit_code == 2 and other.read_text() == "precious"


def test_a_link_to_a_save_shares_its_lock(game, tmp_path):
    (tmp_path / "link.json").symlink_to(game)
    file = SaveFile.replacing(str(game))
    assert invoke("resume", "link.json").exit_code == 1
    file.close()
    assert invoke("resume", "link.json").exit_code == 0


def test_a_save_that_was_only_touched_or_was_removed_is_written_again(tmp_path):
    table, path = new_table(), tmp_path / "game.json"
    table.save_in(SaveFile(str(path)))
    for count, disturb in enumerate([path.touch, path.unlink], 1):
        disturb()
        table.submit(0, table.hint(0))
        table.play_on()
        assert turns(path) == 2 * count + 1
    table.close()


def test_a_file_that_appears_before_the_first_save_is_left_alone(tmp_path):
    file = SaveFile(str(path := tmp_path / "game.json"))
    path.write_text("precious")
    with pytest.raises(SaveConflict):
        new_table().save_in(file)
    assert path.read_text() == "precious"


def test_games_begun_in_one_second_get_files_of_their_own_in_a_private_folder(monkeypatch):
    monkeypatch.setattr("time.strftime", lambda pattern: "20300101-120000")
    files = [default_file(new_table().setup) for _ in range(3)]
    assert len({file.path for file in files}) == 3
    assert os.name != "posix" or os.stat(os.path.dirname(files[0].path)).st_mode & 0o777 == 0o700
    for file in files:
        file.close()


def test_saves_whose_names_begin_alike_share_no_draft(tmp_path, monkeypatch):
    """The second game is saved just as the first one's draft is complete."""
    tables, paths, fsync = [new_table(), new_table()], [tmp_path / f"{'x' * 200}{end}.json" for end in "ab"], os.fsync
    tables[1].submit(0, tables[1].hint(0))
    tables[1].play_on()

    def interrupted(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        tables[1].save_in(SaveFile(str(paths[1])))

    monkeypatch.setattr(os, "fsync", interrupted)
    tables[0].save_in(SaveFile(str(paths[0])))
    assert list(map(turns, paths)) == [1, 3]
    for table in tables:
        table.close()


def test_a_long_game_is_saved_by_its_new_part_and_is_whole_after_every_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(save_file, "_LARGE", 0)
    table, path, luck, whole_writes = new_table(), tmp_path / "game.json", random.Random(1), []
    write_whole = save_file.places.write_whole
    monkeypatch.setattr(save_file.places, "write_whole", lambda *a, **k: whole_writes.append(write_whole(*a, **k)))
    table.save_in(SaveFile(str(path)))
    for step in range(120):
        if step == 40:
            os.link(path, backup := tmp_path / "backup")
            backed_up = backup.read_text()
        if step == 80:
            path.chmod(0o600)
        if luck.random() < 0.3:
            for _ in range(luck.randint(1, 3)):
                table.undo()
        else:
            table.answer((luck.randrange(2), table.session.default()[1]))
        table.play_on()
        assert saves.restore(table.compiled, saves.read(path)).inputs == table.session.inputs
    table.close()
    assert len(whole_writes) < 10 and backup.read_text() == backed_up and path.stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["backup", "game.json"]


def test_ctrl_c_just_after_a_write_is_not_taken_for_a_change(tmp_path, monkeypatch):
    table, path, write_whole = new_table(), tmp_path / "game.json", save_file.places.write_whole
    table.save_in(SaveFile(str(path)))

    def interrupted(*args, **options):
        write_whole(*args, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(save_file.places, "write_whole", interrupted)
        table.submit(0, table.hint(0))
    table.play_on()
    table.close()
    assert turns(path) == 3
