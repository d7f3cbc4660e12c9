import io
import json
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
import tracemalloc
from collections import Counter

import pytest

import rulesdsl
from rulesdsl.engine.chance import derive
from rulesdsl.native import runner
from rulesdsl.native.llvm import NativeUnavailable
from rulesdsl.study import processes, run
from rulesdsl.study.api import simulate
from rulesdsl.study.progress import Progress
from rulesdsl.study.words import StudyPhrases
from tests.study.toys import FRAGILE, RACE, as_json, figures_of
from tests.support import COMMAND, environment, invoke


def test_the_totals_are_those_of_the_games_played_one_by_one():
    ruleset = rulesdsl.load(text=RACE)
    games = [rulesdsl.Game(ruleset, 3, seed=derive(5, number), max_turns=8) for number in range(60)]
    wins = Counter(winner for game in games for winner in game.winners)
    data = as_json(
        "simulate",
        "race.yaml",
        "--games",
        "60",
        "--seed",
        "5",
        "--players",
        "3",
        "--max-turns",
        "8",
        "--bot",
        "wild",
    )
    assert 0 < data["finished"] == sum(game.finished for game in games) < data["games"] == 60
    assert data["turns"] == sum(game.turns for game in games) == sum(data["metrics"]["stops"].values())
    assert data["median_turns"] == statistics.median(game.turns for game in games if game.finished)
    assert data["wins_by_seat"] == [wins["Ann"], wins["Bob"], wins["Cy"]]
    assert data["wins_by_bot"] == {"wild": wins["Ann"], "calm": wins["Bob"] + wins["Cy"]}
    assert data["metrics"]["prizes"] == {name: 10 * wins[name] for name in ("Ann", "Bob", "Cy")}
    assert (list(data["metrics"]["pips"]), list(data["metrics"]["stops"])) == (["all"], ["a", "b", "c"])
    assert (data["engine"], data["seed"]) == ("native", 5)


def test_results_depend_on_the_seed_alone():
    call = ["simulate", "race.yaml", "--games", 700, "--seed", 3]
    ways = ["--jobs 1", "--jobs 5", "--engine python --jobs 1", "--engine python --jobs 2"]
    first, *others = (figures_of(as_json(*call, *way.split())) for way in ways)
    assert others == [first] * 3
    assert as_json(*call[:-1], 4)["turns"] != first["turns"]


def test_seats_go_by_turn_order(folder):
    (folder / "last.yaml").write_text(
        "players: 3 .. 3\nbots: [a, b]\nrules:\n"
        "  order: {on: setup, do: seat(p for p in players by if p.bot == b then 0 else 1)}\n"
        "  first: {on: turn, do: win player}\n"
    )
    data = as_json("simulate", "last.yaml", "--games", 9, "--bot", "a", "--bot", "a", "--bot", "b")
    assert (data["wins_by_seat"], data["wins_by_bot"]) == ([9, 0, 0], {"a": 0, "b": 9})


@pytest.mark.parametrize(
    ("ending", "wins", "row"), [("win players", [10, 10], "Seat 2 +10"), ("eliminate player", [0, 0], "No winner +10")]
)
def test_shared_wins_and_games_that_nobody_wins(folder, ending, wins, row):
    (folder / "end.yaml").write_text(f"players: 2 .. 2\nrules:\n  end: {{on: turn, do: {ending}}}\n")
    data = as_json("simulate", "end.yaml", "--games", 10)
    assert (data["finished"], data["wins_by_seat"], data["wins_by_bot"]) == (10, wins, {"default": sum(wins)})
    assert data["measures"]["first_seat_advantage"]["estimate"] == 0
    assert re.search(row, invoke("simulate", "end.yaml", "--games", 10).stdout)


@pytest.mark.parametrize("games", [1, 20])
def test_unfinished_games_are_counted_openly(games):
    call = ["simulate", "race.yaml", "--games", games, "--set", "sides=1000000", "--max-turns", 3, "--seed", 1]
    data = as_json(*call)
    assert (data["finished"], data["turns"], data["median_turns"]) == (0, 3 * games, None)
    assert f"{games} unfinished: stopped at 3 turns" in invoke(*call, "--report", "none.html").stdout


def test_the_first_failing_game_is_reported_with_a_command_that_repeats_it():
    ruleset = rulesdsl.load(text=FRAGILE)

    def fails(number):
        try:
            rulesdsl.Game(ruleset, seed=derive(2, number))
        except rulesdsl.RulesetError:
            return True

    first = next(filter(fails, range(5000)))
    assert first > 4
    for way in ["--jobs 1", "--jobs 7", "--engine python --jobs 2"]:
        result = invoke("simulate", "fragile.yaml", "--seed", 2, *way.split())
        assert (result.exit_code, result.stdout) == (1, "")
        assert f"in game {first + 1} of the run" in result.stderr
    again = invoke(*shlex.split(re.search("to repeat this game: monorules (.*)", result.stderr)[1]))
    assert again.exit_code == 1 and again.stderr.splitlines()[:3] == result.stderr.splitlines()[:3]
    with pytest.raises(rulesdsl.RulesetError, match=f"in game {first + 1} of"):
        simulate(ruleset, seed=2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "name a RULESET"),
        ("race.yaml --games 0", "--games"),
        ("race.yaml --jobs 0", "--jobs"),
        ("race.yaml --players 9", "1 to 4 players"),
        ("race.yaml --bot wlid", "did you mean `wild`"),
        ("race.yaml --report race.yaml", "should end in .html"),
        ("race.yaml --report missing/page.html", "no folder"),
        ("--from game.json --set sides=2", "holds its own rules"),
    ],
)
def test_a_wrong_call(words, message):
    result = invoke("simulate", *words.split())
    assert result.exit_code == 2 and message in result.stderr


def test_without_native_code_it_says_so_once_and_interprets(monkeypatch):
    call = ["simulate", "race.yaml", "--games", 50, "--seed", 1, "--jobs", 1]
    native = as_json(*call)

    def unavailable(*args):
        raise NativeUnavailable("no such processor")

    monkeypatch.setattr(runner, "native_runners", unavailable)
    result = invoke(*call, "--format", "json")
    data = json.loads(result.stdout)
    assert result.stderr.count("no such processor") == 1
    assert data["engine"] == "python" and figures_of(data) == figures_of(native)


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr(run, "_MOST_GAMES", 1000)
    ruleset = rulesdsl.load(text=RACE)
    simulate(ruleset, 1)

    def peak(games):
        tracemalloc.start()
        try:
            simulate(ruleset, games, jobs=1, seed=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    # One number kept for each game would show.
    assert peak(100_000) < peak(10_000) + 400_000


def test_a_plain_run_imports_nothing_heavy():
    script = (
        "import sys; from rulesdsl.cli import monorules\n"
        "monorules(['simulate', 'race.yaml', '--games', '1'], standalone_mode=False)\n"
        "print([name for name in ('rich', 'jinja2', 'multiprocessing', 'dask', 'numpy') if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment())
    assert done.stdout.endswith("[]\n"), done.stderr


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@pytest.mark.parametrize("engine", ["native", "python"])
def test_progress_shows_and_ctrl_c_ends_the_run(engine):
    ours, theirs = os.openpty()
    words = [*COMMAND, "simulate", "race.yaml", "--games", str(10**12), "--jobs", "2", "--engine", engine]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=theirs, env=environment(TERM="xterm")) as process:
        os.close(theirs)
        try:
            shown = b""
            while b"of 1,000,000,000,000 games" not in shown:
                shown += os.read(ours, 1000)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == -signal.SIGINT and process.stdout.read() == b""
        finally:
            process.kill()
            os.close(ours)


def test_a_process_that_dies_is_an_error_and_no_hang(monkeypatch):
    monkeypatch.setattr(processes, "_CHILD", "raise SystemExit(9)")
    result = invoke("simulate", "race.yaml", "--engine", "python", "--jobs", 2)
    assert (result.exit_code, result.stderr) == (1, "Error: a process that played games ended with status 9\n")


def test_a_short_run_writes_no_progress_to_a_pipe():
    stream = io.StringIO()
    progress = Progress(stream, 10, StudyPhrases("en"))
    progress.preparing()
    progress.played(10)
    progress.close()
    assert stream.getvalue() == ""


def test_the_python_api_gives_what_the_command_gives():
    found = simulate(rulesdsl.load(text=RACE), 200, players=2, bots=["wild"], seed=8, max_turns=5)
    data = as_json(
        "simulate",
        "race.yaml",
        "--games",
        "200",
        "--players",
        "2",
        "--bot",
        "wild",
        "--seed",
        "8",
        "--max-turns",
        "5",
    )
    for key in ("chances", "measures"):
        data[key] = {name: tuple(each.values()) for name, each in data[key].items()}
    assert figures_of(vars(found)) == figures_of(data)


@pytest.mark.parametrize(
    "wrong",
    [{"games": 0}, {"games": 1.5}, {"engine": "c"}, {"jobs": 0}, {"players": 7}, {"seed": "x"}, {"max_turns": -1}],
)
def test_the_python_api_refuses_wrong_arguments(wrong):
    with pytest.raises(ValueError):
        simulate(rulesdsl.load(text=RACE), **wrong)
