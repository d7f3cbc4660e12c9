"""`monorules play` with bots."""

import json
import re
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support import COMMAND, environment, invoke, run
from tests.terminal.drivers import load_each_ruleset_once

GAME = ("play", "official", "--seed", 3)
ENDLESS = ("play", "official", "--seed", 1, "--max-turns", 10**9, "--set", "salary=5000")


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    load_each_ruleset_once(monkeypatch)


def objects(*args):
    result = invoke(*args, "--format", "json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def started(*args):
    words = [*COMMAND, *map(str, args)]
    process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment())
    assert process.stdout.readline().startswith(b"Official rules")
    return process


def test_json_has_the_fixed_keys_and_tells_the_same_game_as_the_text():
    *entries, last = objects(*GAME)
    assert all({"event", "args", "text"} <= set(e) or {"action", "player", "args"} <= set(e) for e in entries)
    assert last.keys() >= {"result", "winners", "turns", "seed"} and (last["result"], last["seed"]) == ("won", 3)
    assert last["turns"] == sum(entry.get("event") == "turn" for entry in entries)
    losers = {entry["args"]["loser"] for entry in entries if entry.get("event") == "eliminated"}
    assert set(last["winners"]) == {"Ann", "Bob", "Cy", "Di"} - losers and len(losers) == 3
    log, _, ending = invoke(*GAME).stdout.rpartition("\n\n")
    assert [line[2:] for line in log.splitlines() if line[:2] == "  "] == [e["text"] for e in entries if e["text"]]
    assert ending.startswith(f"{last['winners'][0]} wins after {last['turns']} turns.")


@pytest.mark.parametrize("turns", [0, 1, 7])
def test_max_turns_stops_the_game(turns):
    assert objects(*GAME, "--max-turns", turns)[-1] == {
        "result": "unfinished",
        "winners": [],
        "turns": turns,
        "seed": 3,
    }


def test_a_random_seed_is_printed_and_repeats_the_game():
    first = invoke("play", "official", "--max-turns", 9).stdout
    assert invoke("play", "official", "--max-turns", 9, "--seed", re.search(r"seed (\d+)", first)[1]).stdout == first


def test_one_seed_gives_one_game_in_any_process_and_folder(tmp_path):
    games = {run(*GAME, env={"PYTHONHASHSEED": hashed}, cwd=tmp_path).stdout for hashed in ("1", "2")}
    assert games == {invoke(*GAME).stdout} != {invoke("play", "official", "--seed", 4).stdout}


def test_one_seed_gives_one_game_in_any_language():
    english, japanese = objects(*GAME), objects(*GAME, "--lang", "ja")
    assert english != japanese and [e | {"text": ""} for e in english] == [e | {"text": ""} for e in japanese]


@pytest.mark.parametrize(
    ("env", "more", "heading"),
    [
        ({"LANG": "ja_JP.UTF-8"}, (), "ターン 1"),
        ({"LANG": "ja_JP.UTF-8"}, ("--lang", "en"), "Turn 1"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, (), "Turn 1"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "ja:en"}, (), "ターン 1"),
        ({"LANG": "fi_FI.UTF-8"}, (), "Turn 1"),
    ],
)
def test_the_language_follows_the_locale(env, more, heading):
    assert heading in invoke(*GAME, "--max-turns", 1, *more, env=env).stdout


def test_trace_shows_events_rules_and_changes(tmp_path):
    (tmp_path / "tip.yaml").write_text(
        "extends: official\nrules:\n  tip: {on: turn, do: 'awarded(player, 7)', before: take_turn}\n"
    )
    output = invoke("play", tmp_path / "tip.yaml", "--seed", 3, "--max-turns", 1, "--trace").stdout
    assert re.search(r"rule tip  \S*tip.yaml:3\n.*\n.*event awarded\(player = (\w+), amount = 7\)", output)
    assert re.search(r"\w+\.cash: 1500 -> 1507", output)
    assert any("trace" in each for each in objects(*GAME, "--max-turns", 1, "--trace"))


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)]
)
def test_colour(env, coloured):
    assert ("\x1b[" in invoke(*GAME, "--max-turns", 2, env=env).stdout) == coloured


def test_a_closed_pipe_ends_it_in_silence():
    with started(*ENDLESS) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGPIPE)


def test_ctrl_c_ends_it_in_silence():
    with started(*ENDLESS) as process:
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", -signal.SIGINT)


def test_a_misspelt_setting_is_told_once():
    assert invoke("play", "official", "--set", "salry=1").output.count("did you mean") == 1


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("oficial", "did you mean `official`"),
        ("official --with no_such_rule", "no_such_rule"),
        ("official --players 9", "2 to 8 players"),
        ("official --bot tradr", "did you mean `trader`"),
        ("official --set salry=1", "did you mean `salary`"),
        ("official --set salary", "NAME=VALUE"),
        ("official --max-turns -1", "--max-turns"),
        ("official --human Kim --human kim", "a name of their own"),
        ("official --human ''", "a name of their own"),
        ("official --human A --human B --bot bold --players 2", "3 seats are named"),
        ("official --dice manual", "--human"),
        ("official --lang ../x", "no language code"),
        ("official --pace nan", "--pace"),
    ],
)
def test_a_wrong_call_exits_with_2(words, told):
    result = invoke("play", *shlex.split(words))
    assert (result.exit_code, result.stdout) == (2, "") and told in result.stderr


def test_a_run_time_error_gives_the_command_that_repeats_it(tmp_path):
    rules = tmp_path / "my rules.yaml"
    rules.write_text("extends: official\nrules:\n  bad:\n    on: passes_go\n    do: game.dice = 1 / player.debt\n")
    first = invoke("play", rules, "--players", 3, "--bot", "bold", "--set", "bail=60")
    assert first.exit_code == 1 and "my rules.yaml:5:" in first.stderr and "in event passes_go" in first.stderr
    again = invoke(*shlex.split(re.search("to repeat this game: monorules (.*)", first.stderr)[1]))
    assert (again.exit_code, again.stdout, again.stderr.split("to repeat")[0]) == (
        1,
        first.stdout,
        first.stderr.split("to repeat")[0],
    )


def test_bots_alone_import_nothing_that_only_people_need():
    script = (
        "import sys; from rulesdsl.cli import monorules\n"
        "monorules(['play', 'official', '--max-turns', '3'], standalone_mode=False)\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment()).stderr
    assert "rulesdsl.terminal.transcript" in loaded.split()
    assert not {"rich", "prompt_toolkit", "rulesdsl.terminal.console", "rulesdsl.terminal.board"} & set(loaded.split())


@pytest.mark.parametrize("people", [(), ("--human", "Kim")])
def test_an_error_inside_an_inherited_rule_is_shown_at_the_authors_own_line(tmp_path, people):
    (rules := tmp_path / "mine.yaml").write_text("extends: official\nparams:\n  salary: -200\n")
    played = invoke("play", rules, "--seed", 1, *people, "--save", tmp_path / "game.json", input="\n" * 200)
    for result in (played, invoke("replay", tmp_path / "game.json"), invoke("resume", tmp_path / "game.json")):
        assert result.exit_code == 1 and re.search(r"--> \S*mine.yaml:3:11\n.*raised at", result.stderr, re.DOTALL)
