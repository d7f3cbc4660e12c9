import errno
import json
import os
import re
import resource
import subprocess
from pathlib import Path

import pytest

from rulesdsl import loading
from rulesdsl.engine.inputs import CardDraw, Throw
from rulesdsl.table import saves
from tests.support import COMMAND, environment, invoke, run
from tests.terminal.drivers import PRIMED, load_each_ruleset_once, two_people, typing

FORMAT_1 = Path(__file__).with_name("format_1.json")
BOTS = ("play", "official", "--seed", 3)
# An auction, a trade with a mortgage in it, and a debt that takes two answers.
TAXED = PRIMED + "board: {luxury_tax: {tax: 1}, income_tax: {tax: 1650}}\n"
ANSWERS = [
    *("2 4", "decline", "bid 50", "bid 60", "drop", "mortgage baltic", "offer bob baltic reading 100 0\ny", "accept"),
    *("keep", "", "1 3", "mortgage short", "mortgage b_and_o", "pay", "", "3 5", "buy", "bob", ""),
]


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    load_each_ruleset_once(monkeypatch)


def last_object(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout.splitlines()[-1])


@pytest.fixture(scope="module")
def short_game(tmp_path_factory):
    path = tmp_path_factory.mktemp("saves") / "game.json"
    invoke(*BOTS, "--max-turns", 12, "--save", path)
    return path.read_text()


def test_a_game_resumed_at_any_answer_ends_as_the_uninterrupted_one(tmp_path):
    whole, parts = tmp_path / "whole.json", tmp_path / "parts.json"
    output = two_people(tmp_path, ANSWERS, "--save", whole, rules=TAXED)
    assert "You owe $1,650" in output and "Ann buys Virginia Avenue" in output
    two_people(tmp_path, [], "--save", parts, rules=TAXED)
    (tmp_path / "primed.yaml").unlink()
    for answer in ANSWERS:
        typing("resume", parts, lines=[answer])
    assert parts.read_text() == whole.read_text()


def test_so_does_one_against_bots_with_the_seeds_dice(tmp_path):
    whole, parts = tmp_path / "whole.json", tmp_path / "parts.json"
    typing(*BOTS, "--human", "Kim", "--human", "Lou", "--save", whole, lines=[""] * 36)
    typing(*BOTS, "--human", "Kim", "--human", "Lou", "--save", parts, lines=[""])
    for _ in range(5):
        typing("resume", parts, lines=[""] * 7)
    assert parts.read_text() == whole.read_text() and json.loads(whole.read_text())["turns"] > 8


@pytest.mark.parametrize("rules", ["official", "snakes_and_ladders", "stock_street"])
def test_a_game_stopped_by_max_turns_is_resumed_and_replayed(tmp_path, rules):
    game, path = ("play", rules, "--seed", 3, "--format", "json"), tmp_path / "game.json"
    whole, first = invoke(*game).stdout, invoke(*game, "--max-turns", 10, "--save", path).stdout
    assert invoke("replay", path, "--format", "json").stdout == first
    second = invoke("resume", path, "--max-turns", 15, "--format", "json").stdout
    third = invoke("resume", path, "--format", "json").stdout
    assert first.splitlines()[:-1] + second.splitlines()[:-1] + third.splitlines() == whole.splitlines()
    assert invoke("replay", path).stdout == invoke(*game[:-2]).stdout


def test_a_game_with_people_is_saved_by_default_and_never_over_another():
    outputs = [typing(*BOTS, "--human", "Kim", lines=[""]) for _ in range(2)]
    paths = {re.search("saved as you play, in (.*)", output)[1] for output in outputs}
    assert len(paths) == 2 and all(path.startswith(os.environ["XDG_DATA_HOME"]) for path in paths)
    assert all("Kim throws 4 and 6" in invoke("replay", path).stdout for path in paths)


def test_a_new_game_does_not_overwrite_a_file_unasked(tmp_path):
    (path := tmp_path / "game.json").write_text("precious")
    assert invoke(*BOTS, "--save", path).exit_code == 2
    assert "Replace it?" in typing(*BOTS, "--human", "Kim", lines=[f"save {path}", ""])
    assert path.read_text() == "precious"


def test_a_save_keeps_its_language_and_can_be_shown_in_another(tmp_path):
    invoke(*BOTS, "--max-turns", 2, "--lang", "ja", "--save", path := tmp_path / "game.json")
    assert "バルティック" in invoke("replay", path).stdout and "Baltic" in invoke("replay", path, "--lang", "en").stdout


def changed(**keys):
    return lambda text: json.dumps(json.loads(text) | keys)


def with_input(entry):
    return lambda text: json.dumps((data := json.loads(text)) | {"inputs": [*data["inputs"][:-1], entry]})


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda text: "", "not JSON"),
        (lambda text: text[:-40], "not JSON"),
        (lambda text: "[" * 100_000, "not JSON"),
        (lambda text: "[1]", "not a saved game"),
        (lambda text: '{"format": 1, "name": "rules"}', "not a saved game"),
        (lambda text: '{"format": 3}', "format 3, from a newer release"),
        (changed(format="1"), "`format` must be a whole number"),
        (changed(seed=1.5), "`seed` must be a whole number"),
        (changed(turns=-1), "`turns` is out of range"),
        (changed(players=[]), "2 to 8 players"),
        (changed(players=[{"name": "A", "bot": "x", "human": False}] * 2), "name of their own"),
        (changed(ruleset={"main": 0, "settings": [], "files": []}), "`main` is none of its files"),
        (lambda text: text.replace('"extends": []', '"extends": [0]'), "does not come before it"),
        (with_input(7), "must be an object"),
        (with_input({"move": "fly"}), "no action `fly`"),
        (with_input({"move": "build", "args": {"site": "moon"}}), "no square `moon`"),
        (with_input({"move": "build", "args": {"site": "boardwalk"}}), "does not fit"),
        (with_input({"move": "bid", "args": {"amount": [1]}}), "`amount` must be a whole number"),
        (with_input({"roll": [1, 2]}), "does not fit"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_left_alone(tmp_path, short_game, damage, told):
    (path := tmp_path / "game.json").write_text(text := damage(short_game))
    result = invoke("resume", path)
    assert (result.exit_code, result.stdout) == (1, "") and f"{path}: " in result.stderr and told in result.stderr
    assert path.read_text() == text and os.listdir(tmp_path) == ["game.json"]


def test_a_full_disk_leaves_the_last_save_whole(tmp_path, short_game):
    (path := tmp_path / "game.json").write_text(short_game)
    size = path.stat().st_size + 100
    result = run("resume", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
    assert result.returncode == 1 and f"{path}: {os.strerror(errno.EFBIG)}" in result.stderr
    assert (
        os.listdir(tmp_path) == ["game.json"] and last_object(invoke("replay", path, "--format", "json"))["turns"] >= 12
    )


def test_a_game_between_bots_survives_a_kill(tmp_path):
    game, path = [*map(str, BOTS), "--set", "salary=5000", "--max-turns", "400"], tmp_path / "game.json"
    with subprocess.Popen([*COMMAND, *game, "--save", path], stdout=subprocess.PIPE, env=environment()) as process:
        process.stdout.read(10_000)
        process.kill()
    invoke("resume", path, "--max-turns", 400)
    assert invoke("replay", path).stdout == invoke(*game).stdout


def test_a_link_stays_a_link_and_a_private_file_private(tmp_path, short_game):
    (real := tmp_path / "real.json").write_text(short_game)
    real.chmod(0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    invoke("resume", link, "--max-turns", 13)
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o600 and json.loads(real.read_text())["turns"] == 13


@pytest.mark.parametrize(("lines", "waits"), [([], Throw), (["3 4"], CardDraw)])
def test_a_clone_with_a_seed_makes_the_throw_or_draw_that_a_person_was_about_to(tmp_path, lines, waits):
    two_people(tmp_path, lines, "--cards", "manual", "--save", tmp_path / "game.json")
    save = saves.read(tmp_path / "game.json")
    session = saves.restore(loading.load(save.setup.stack).compiled, save)
    assert isinstance(session.pending, waits)
    assert len({session.clone(seed).inputs[len(session.inputs) + 1] for seed in range(8)}) > 3


def test_a_save_of_format_1_opens_for_good(tmp_path):
    """The file must never be changed.

    In it Ann buys Reading Railroad for $200 and sells it to 花子 for $250, and 花子 bids $40 for Illinois Avenue.
    """
    (path := tmp_path / "game.json").write_bytes(FORMAT_1.read_bytes())
    assert "Ann buys Reading Railroad for $200." in invoke("replay", path).stdout
    assert "イリノイ" in invoke("replay", path, "--lang", "ja").stdout
    output = typing("resume", path, lines=["rules bail", "bid 45", "drop"])
    assert "bail: 60" in output and "Ann buys Illinois Avenue for $45." in output
    assert re.search(r"Ann +\$1,505 .*\n +花子 +\$1,250 ", output)
