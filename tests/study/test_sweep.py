import csv
import io
import json

import pytest

from rulesdsl.native import llvm
from rulesdsl.study import grid, sweep_cache
from rulesdsl.study.sweep import as_text
from tests.study.toys import as_json, figures_of
from tests.support import invoke

SWEEP = ["sweep", "race.yaml", "--vary", "sides=3..7:2", "--vary", "prize=5,20", "--games", 100]
QUICK = ["--games", 10, "--seed", 1, "--engine", "python", "--jobs", 1]


@pytest.fixture(autouse=True)
def cache(folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
    return folder / "cache" / "monorules"


def test_the_values_of_a_grid():
    found = grid.read_grid(["a=100..400:150", "b = -1..1, 7,0", "c=true,false"])
    assert found == {"a": [100, 250, 400], "b": [-1, 0, 1, 7], "c": [True, False]}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sides", "NAME=VALUES"),
        ("sides=", "not a whole number"),
        ("sides=1.5", "not a whole number"),
        ("sides=9..3", "has no values"),
        ("sides=3..9:0", "has no values"),
        ("sides=1..999999999999", "the limit is 10,000"),
        ("sides=1..200 --vary prize=1..200", "40,000 points"),
        ("sides=2 --vary sides=3", "varied twice"),
        ("sides=2 --set sides=3", "both --set and --vary"),
        ("side=2", "did you mean `sides`"),
        ("loud=1", "true or false"),
    ],
)
def test_a_wrong_grid(words, message):
    result = invoke("sweep", "race.yaml", "--vary", *words.split())
    assert result.exit_code == 2 and message in result.stderr


def test_each_point_is_what_simulate_gives_and_all_share_one_compile(monkeypatch):
    compiles, real = [], llvm.compile_object
    monkeypatch.setattr(llvm, "compile_object", lambda text: compiles.append(text) or real(text))
    points = as_json(*SWEEP, "--seed", 1)["points"]
    assert len(compiles) == 1
    assert [tuple(point["params"].values()) for point in points] == [(s, p) for s in (3, 5, 7) for p in (5, 20)]
    for point in points:
        settings = [f"--set={name}={value}" for name, value in point["params"].items()]
        alone = as_json(
            "simulate", "race.yaml", *settings, "--games", "100", "--seed", "1", "--engine", "python", "--jobs", "1"
        )
        assert figures_of(point["result"]) == figures_of(alone)


def test_an_interrupted_sweep_with_no_seed_goes_on_where_it_stopped(monkeypatch):
    played, real = [], sweep_cache.write_point

    def keep(stack, plan, *rest):
        real(stack, plan, *rest)
        played.append((stack.settings, plan.seed))
        if len(played) == 2:
            raise OSError("cut short")

    monkeypatch.setattr(sweep_cache, "write_point", keep)
    assert invoke(*SWEEP).exit_code == 1
    result = invoke(*SWEEP, "--format", "json")
    assert "2 of 6 points" in result.stderr and len(played) == len(set(played)) == 6
    (seed,) = {seed for _, seed in played}
    monkeypatch.setenv("XDG_CACHE_HOME", "/dev/null/none")
    assert figures_of(json.loads(result.stdout)) == figures_of(as_json(*SWEEP, "--seed", seed))


def test_a_finished_sweep_forgets_its_seed(cache):
    invoke(*SWEEP)
    assert len(list(cache.glob("point-*"))) == 6 and not list(cache.glob("seed-*"))


def test_points_are_kept_only_for_the_same_games(folder, cache):
    call = [*SWEEP, "--seed", 1, "--engine", "python", "--jobs", 1]
    first = invoke(*call)
    again = invoke(*call, "--engine", "native")
    assert "6 of 6 points" in again.stderr and again.stdout == first.stdout
    for change in ["--seed 2", "--games 99", "--players 2", "--bot wild", "--max-turns 5", "--set loud=true"]:
        assert "Kept" not in invoke(*call, *change.split()).stderr
    for entry in cache.glob("point-*"):
        entry.write_bytes(entry.read_bytes()[:-9])
    assert invoke(*call).output == first.output
    (folder / "race.yaml").write_text((folder / "race.yaml").read_text().replace("pips == 1", "pips == 2"))
    assert "Kept" not in invoke(*call).stderr


def test_csv_has_a_row_for_each_point():
    rows = list(csv.DictReader(io.StringIO(invoke(*SWEEP, "--seed", 1, "--format", "csv").stdout)))
    for row, point in zip(rows, as_json(*SWEEP, "--seed", 1)["points"], strict=True):
        assert (int(row["sides"]), int(row["prize"])) == tuple(point["params"].values())
        assert float(row["mean_turns_low"]) < float(row["mean_turns"]) == point["result"]["turns"] / 100


def test_a_rulesets_names_stay_in_their_cells(folder):
    (folder / "odd.yaml").write_text('extends: race\nmetrics: {"=1+1,\\"x": {on: turn}}\n')
    result = invoke("sweep", "odd.yaml", "--vary", "sides=2", "--games", 5, "--format", "csv")
    head, row = csv.reader(io.StringIO(result.stdout))
    assert 'metrics.=1+1,"x' in head and len(head) == len(row)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "\r\n=1", "＝1"])
def test_no_cell_is_a_formula(text):
    assert as_text(text)[0] in "'\ufffd"


def test_a_sweep_cannot_vary_how_many_may_play(folder):
    (folder / "seats.yaml").write_text("extends: race\nplayers: 1 .. sides\n")
    result = invoke("sweep", "seats.yaml", "--vary", "sides=2,6")
    assert result.exit_code == 2 and "sides=2 changes how many may play" in result.stderr


def test_a_failure_names_its_point():
    result = invoke("sweep", "fragile.yaml", "--vary", "odds=999999,2", "--games", 50, "--seed", 1)
    assert result.exit_code == 1 and "play fragile.yaml --set odds=2 " in result.stderr


def test_a_long_sweep_keeps_every_point(cache):
    result = invoke("sweep", "race.yaml", "--vary", "prize=1..210", "--games", 1, "--seed", 1, "--engine", "python")
    assert result.exit_code == 0
    assert len(list(cache.glob("point-*"))) == 210


def test_older_points_are_pruned(cache, monkeypatch):
    monkeypatch.setattr(sweep_cache, "KEPT_POINTS", 3)
    for values, kept in [("1..5", 5), ("6,7", 3)]:
        invoke("sweep", "race.yaml", "--vary", f"prize={values}", *QUICK)
        assert len(list(cache.glob("point-*"))) == kept
    assert "2 of 2 points" in invoke("sweep", "race.yaml", "--vary", "prize=6,7", *QUICK, "--report", "p.html").stderr


def test_it_opens_with_the_best_and_worst_points_and_can_be_sorted():
    """A hare needs a third of the goal in moves, and n moves take 2n - 1 turns."""
    words = ["sweep", "town.yaml", "--vary", "goal=12,30,6", *QUICK]
    assert invoke(*words).stdout.splitlines()[:3] == [
        "Best (shortest games): goal=6. Median turns: 3.",
        "Worst (longest games): goal=30. Median turns: 19.",
        "",
    ]
    for sort, goals in [("median_turns", [6, 12, 30]), ("-mean_turns", [30, 12, 6]), ("shop_visits", [30, 12, 6])]:
        assert [point["params"]["goal"] for point in as_json(*words, "--sort", sort)["points"]] == goals
    assert "Median turns: over 10." in invoke(*words, "--max-turns", 10).stdout
    assert "too close to tell apart" in invoke("sweep", "town.yaml", "--vary", "fee=1,2", *QUICK).stdout
    result = invoke(*words, "--sort", "median")
    assert result.exit_code == 2 and "`median_turns`" in result.stderr


def test_a_cell_can_be_varied():
    points = as_json("sweep", "town.yaml", "--vary", "a.toll=1,10", *QUICK)["points"]
    assert [point["result"]["measures"]["metrics.tolls_paid"]["estimate"] for point in points] == [7, 70]
    assert grid.read_grid(["a.rent=[1, 2],[3],red"]) == {"a.rent": ["[1, 2]", "[3]", "red"]}
    for wrong in ("a.tol=1", "a.toll=red"):
        assert invoke("sweep", "town.yaml", "--vary", wrong).exit_code == 2
