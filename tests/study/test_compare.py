from collections import Counter
from unittest.mock import Mock, patch

import pytest

from rulesdsl.native import runner
from rulesdsl.study import run, verdict
from rulesdsl.study.comparison import compare
from rulesdsl.study.lineups import seat
from rulesdsl.study.plan import Plan, make_plan
from rulesdsl.study.run import RunOptions
from tests.study.toys import RACE, as_json, figures_of, race_truth
from tests.support import invoke, load_text


def comparisons(first, second, seeds, games, cap):
    rulesets = [first.compiled, second.compiled]
    with patch.object(runner, "native_runners", return_value=runner.native_runners(rulesets)):
        plans = [make_plan(rulesets, games, seed, 2, max_turns=cap) for seed in range(seeds)]
        return [compare(seat(rulesets, 2, (), ()), "ab", plan, RunOptions(jobs=1)).variants[0][0] for plan in plans]


def test_about_95_in_100_intervals_hold_the_true_value():
    """Over 400 seeds, a true 95% lies between 91% and 98.5% all but three times in 10,000."""
    before, after, held = race_truth(4, 10), race_truth(7, 10), Counter()
    for variant in comparisons(load_text(RACE, sides=4), load_text(RACE, sides=7), 400, 250, 10):
        for name in before:
            _, low, high = variant.differences[name]
            held["difference", name] += low <= after[name] - before[name] <= high
            _, low, high = variant.result.measures[name]
            held["value", name] += low <= after[name] <= high
    assert {key: count for key, count in held.items() if not 364 <= count <= 394} == {}


def test_a_change_that_only_stirs_the_dice_is_seldom_called_a_difference():
    stirred = RACE.replace("rules:\n", "rules:\n  stir: {on: turn, do: 'let x = roll(1, 6)'}\n")
    variants = comparisons(load_text(RACE), load_text(stirred), 200, 100, 10)
    assert any(variant.differences["mean_turns"].estimate for variant in variants)
    assert sum("no clear difference" in verdict.sentence(variant) for variant in variants) >= 185


def test_the_cost_of_starting_many_rulesets_does_not_shrink_their_tasks():
    """Thirty rulesets take 5 ms each to start, and then 50 microseconds a game."""
    plan, sizes = Plan(20_000, 1, 2), []
    scheduler = run._Scheduler([run.Group(tuple(range(30)), ())], plan, Mock(size=1), 0.1)
    for task, _ in scheduler:
        sizes.append(len(task.numbers))
        scheduler.learn(task, 30 * (0.005 + 50e-6 * sizes[-1]))
    assert sum(sizes) == 20_000 and len(sizes) < 60


def test_each_side_is_what_simulate_gives():
    options = ["--games", 300, "--seed", 4, "--max-turns", 9]
    data = as_json("compare", "race.yaml", "sides=9", "race.yaml", *options)
    longer, same = data["variants"]
    assert figures_of(data["baseline"]) == figures_of(as_json("simulate", "race.yaml", *options))
    assert figures_of(longer["result"]) == figures_of(as_json("simulate", "race.yaml", "--set", "sides=9", *options))
    change = (longer["result"]["turns"] - data["baseline"]["turns"]) / 300
    assert (longer["name"], longer["differences"]["mean_turns"]["estimate"]) == ("sides=9", pytest.approx(change))
    assert same["differences"]["mean_turns"] == {"estimate": 0, "low": 0, "high": 0}
    assert figures_of(as_json("compare", "race.yaml", "sides=9", "race.yaml", *options, "--engine", "python")) == (
        figures_of(data)
    )


def test_it_opens_with_a_sentence_for_each_variant():
    result = invoke("compare", "race.yaml", "sides=3", "loud=true", "prize=20", "--games", 4000, "--seed", 1)
    shorter, same, richer = result.stdout.splitlines()[:3]
    assert shorter.startswith("sides=3: games are ") and "% shorter" in shorter and "first seat does better" in shorter
    assert same == "loud=true: no clear difference in 4,000 games."
    assert richer == "prize=20: games go much as before, but with a rise in prizes (20 against 10)."


def test_games_that_are_cut_off_do_not_make_a_variant_look_shorter(folder):
    """The baseline takes 8 turns. The variant takes one turn or never ends, which at a cap of 10 is 5.5."""
    end = "players: 2 .. 2\nrules:\n  end: {{on: turn, when: turn_number == {}, do: '{}'}}\n"
    (folder / "steady.yaml").write_text(end.format(8, "win player"))
    (folder / "wild.yaml").write_text(end.format(1, "win player if sum(roll(1, 2)) == 1"))
    for cap, said in [(10, "too many games were cut off"), (1000, "times as long")]:
        options = ["--games", 500, "--seed", 1, "--max-turns", cap]
        (variant,) = as_json("compare", "steady.yaml", "wild.yaml", *options)["variants"]
        finished = variant["result"]["finished"]
        assert variant["differences"]["mean_turns"]["estimate"] == pytest.approx(
            (finished + (500 - finished) * cap) / 500 - 8
        )
        assert said in variant["summary"] and "fewer games end" in variant["summary"]


def test_with_a_few_games_cut_off_the_sentence_goes_by_the_median(folder):
    end = "players: 2 .. 2\nrules:\n  end: {{on: turn, when: turn_number == {}, do: '{}'}}\n"
    (folder / "steady.yaml").write_text(end.format(8, "win player"))
    (folder / "quick.yaml").write_text(end.format(4, "win player if sum(roll(1, 100)) > 1"))
    said = invoke("compare", "steady.yaml", "quick.yaml", "--games", 3000, "--max-turns", 20, "--seed", 1).stdout
    assert "the typical game is 50% shorter (a median of 4 against 8 turns); fewer games end within 20" in said


def test_the_turn_of_the_first_bankruptcy(folder):
    (folder / "out.yaml").write_text(
        "players: 3 .. 3\nparams: {at: 4}\nrules:\n"
        "  out: {on: turn, when: turn_number == at or turn_number == 10, do: eliminate player}\n"
        "  end: {on: turn_ended, when: turn_number == 20, do: win players}\n"
    )
    (variant,) = as_json("compare", "out.yaml", "at=7", "--games", 20)["variants"]
    assert variant["differences"]["first_bankruptcy_turn"]["estimate"] == 3
    assert "the first elimination comes later (turn 7 against 4)" in variant["summary"]


@pytest.mark.parametrize("games", [1, 2, 5])
def test_a_handful_of_games_shows_no_clear_difference(games):
    result = invoke("compare", "race.yaml", "sides=999", "--games", games, "--seed", 1, "--report", "few.html")
    assert result.exit_code == 0 and "no clear difference" in result.stdout


def test_a_setting_goes_to_the_rulesets_that_have_it():
    data = as_json("compare", "race.yaml", "fragile.yaml", "--set", "odds=999999", "--games", 200, "--seed", 1)
    assert data["variants"][0]["name"] == "Fragile"
    result = invoke("compare", "race.yaml", "fragile.yaml", "--set", "ods=9")
    assert result.exit_code == 2 and "no parameter `ods`" in result.stderr


def test_a_failure_names_the_ruleset_that_failed():
    result = invoke("compare", "race.yaml", "fragile.yaml", "--seed", 1)
    assert result.exit_code == 1 and "monorules play fragile.yaml --players 4" in result.stderr


def test_the_number_of_players_suits_every_ruleset(folder):
    for name, players in [("few", "2 .. 3"), ("many", "5 .. 6")]:
        (folder / f"{name}.yaml").write_text(f"extends: race\nplayers: {players}\n")
    assert len(as_json("compare", "race.yaml", "few.yaml", "--games", 5)["baseline"]["wins_by_seat"]) == 3
    result = invoke("compare", "race.yaml", "many.yaml")
    assert result.exit_code == 2 and "no number of players" in result.stderr
