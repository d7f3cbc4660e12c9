"""What a ruleset's `report` asks for: eliminations, visits, milestones and returns."""

from collections import Counter

import pytest

import rulesdsl
from rulesdsl import loading
from rulesdsl.study import intervals
from rulesdsl.study.intervals import Sums
from rulesdsl.study.survival import FirstElimination
from rulesdsl.study.tally import Tally
from tests.study.toys import as_json, figures_of
from tests.support import invoke

QUICK = ["--seed", 1, "--engine", "python", "--jobs", 1]
# Someone goes out with chance 1/4 in each turn, and that ends the game, as does the turn `limit`.
RUIN = """
players: 3 .. 3
params: {limit: 900, quits_at: 0}
state: {player: {broke: bool}}
rules:
  quit: {on: turn, when: turn_number == quits_at, do: eliminate player}
  risk:
    on: turn_ended
    do:
      - if: sum(roll(1, 4)) == 1
        do: [first(players).broke = true, eliminate first(players), win players]
      - win players if turn_number == limit
report: {elimination: {name: ruin, when: loser.broke}}
"""
# In each of two turns the player throws a die and pays 2. The higher throw wins, and a tie is shared.
DUEL = """
players: 2 .. 2
resources: {cash: {supply: unlimited, show: "${}"}}
board: [a, b]
state: {player: {score: int}}
events:
  threw(player, int pips):
rules:
  throw: {on: turn, do: "threw(player, sum(roll(1, 2)))"}
  note: {on: threw, do: player.score = pips}
  end: {on: round_ended, do: win set(p for p in players if all(p.score >= q.score for q in players))}
report:
  milestones:
    threw_it: {on: threw, by: a + pips - 1}
    opened: {on: threw, first: true}
    early: {on: threw, when: player.score > 0}
    late: {on: threw, afterwards: true, for: p in players if p.score == 2, who: p}
  returns:
    dice: {unit: cash, spent: {fee: {on: threw, add: 2}}, earned: {pips: {on: threw, add: pips}}}
"""


def test_a_time_limit_does_not_bring_the_first_elimination_sooner(folder):
    (folder / "ruin.yaml").write_text(RUIN)
    (variant,) = as_json("compare", "ruin.yaml", "limit=3", "--games", 600, *QUICK)["variants"]
    assert variant["differences"]["first_bankruptcy_turn"]["estimate"] == pytest.approx(0)
    assert variant["result"]["measures"]["first_bankruptcy_turn"]["estimate"] is None
    _, low, high = variant["result"]["measures"]["elimination_share"].values()
    assert low < 1 - 0.75**3 < high
    assert "sooner" not in variant["summary"] and "fewer games have any ruin" in variant["summary"]
    assert (
        "Turns before any ruin, of the first 3"
        in invoke("simulate", "ruin.yaml", "--set", "limit=3", *QUICK, "--games", 50).stdout
    )


def test_an_elimination_that_is_not_the_games_word_does_not_count(folder):
    (folder / "ruin.yaml").write_text(RUIN)
    words = ["compare", "ruin.yaml", "quits_at=1", "--games", 100, "--seed", 1, "--jobs", 1]
    data = as_json(*words)
    assert data["variants"][0]["differences"]["first_bankruptcy_turn"] == {"estimate": 0, "low": 0, "high": 0}
    assert data["baseline"]["measures"]["first_bankruptcy_turn"]["estimate"] == data["baseline"]["turns"] / 100
    assert figures_of(as_json(*words, "--engine", "python")) == figures_of(data)


def test_the_curve_of_a_small_sample():
    """Of four games one has it in turn 2, one ends in turn 3, and the others have it in 4 and 6.

    The curve is 1, then 3/4 from turn 2 and 3/8 from turn 4. The areas beyond those two steps are 9/4 and 3/4.
    """
    curve = FirstElimination(Tally(4, first_outs=Counter([2, 4, 6]), none_out=Counter([3])))
    assert curve.is_known and curve.area(6) == pytest.approx((2 + 3 / 2 + 3 / 4, 2.25**2 / 12 + 0.75**2 / 2))
    assert curve.area(3)[0] == pytest.approx(2.75)


def test_milestones_and_returns(folder):
    """Who throws 2 always wins, and who throws 1 does when the other does too. A throw of 1.5 on average costs 2."""
    (folder / "duel.yaml").write_text(DUEL)
    words = ["simulate", "duel.yaml", "--games", 1000, "--seed", 1, "--jobs", 1]
    data, plain = as_json(*words, "--balance"), as_json(*words, "--engine", "python")
    assert figures_of(as_json(*words, "--balance", "--engine", "python")) == figures_of(data)
    assert figures_of(plain) == figures_of(data) | {"milestones": {}, "returns": {}}
    (ones, twos), found = data["milestones"]["threw_it"].values(), data["milestones"]
    assert ones["low"] < 1 / 2 < ones["high"] and twos["won"] == twos["reached"] == 2000 - ones["reached"]
    assert (found["opened"]["all"]["reached"], found["opened"]["all"]["won"]) == (1000, data["wins_by_seat"][0])
    assert found["early"] == {} and found["late"]["all"] == twos
    dice = data["returns"]["dice"]["all"]
    assert (dice["spent"], dice["earned"]) == (4000, 2000 + twos["reached"]) and dice["low"] < 3 / 4 < dice["high"]
    assert 'Add --balance for "Threw it"' in invoke(*words, "--engine", "python").stdout


def test_the_interval_of_a_ratio():
    """The games (1, 1), (2, 1) and (3, 4) have a ratio of 1 and leave 0, 1 and -1 over."""
    estimate, low, high = intervals.ratio(Sums(3, 6, 14), Sums(3, 6, 18), Sums(3, 12, 4 + 9 + 49))
    assert (estimate, high - 1, 1 - low) == pytest.approx((1, 4.3027 * 3**0.5 / 6, 4.3027 * 3**0.5 / 6), rel=1e-4)


def test_visits_count_jail_and_the_ends_of_snakes_and_ladders():
    data = as_json("simulate", "official", "--games", 4, *QUICK)
    free, jailed = data["metrics"]["throws_ended_on"], data["metrics"]["throws_ended_in_jail"]["all"]
    assert jailed and data["visits"] == free | {"jail": free["jail"] + jailed}
    data = as_json("simulate", "snakes_and_ladders", "--games", 20, *QUICK)
    assert sum(data["visits"].values()) == data["turns"] and data["visits"]["s100"] == 20
    assert data["visits"]["s1"] == 0 < data["metrics"]["landings"]["s1"] <= data["visits"]["s38"]
    assert data["measures"]["first_bankruptcy_turn"]["estimate"] is None


def test_an_error_in_the_report_names_no_game_to_play(folder):
    (folder / "duel.yaml").write_text(DUEL.replace("add: pips", "add: 1 / (pips - 1)"))
    result = invoke("simulate", "duel.yaml", "--balance", *QUICK)
    assert result.exit_code == 1 and "1 / (pips - 1)" in result.stderr and "only simulations meet" in result.stderr


def stacked(folder, parent, text):
    (folder / "mine.yaml").write_text(f"extends: {parent}\n{text}")
    return loading.load(loading.Recipe("mine.yaml"))


def test_an_inherited_entry_goes_with_what_it_reads(folder):
    (folder / "duel.yaml").write_text(DUEL)
    layer = "remove: [state.player.score, rules.note, rules.end]\n"
    assert [each.id for each in stacked(folder, "duel", layer).compiled.program.reporting.milestones] == [
        "threw_it",
        "opened",
    ]
    with pytest.raises(rulesdsl.RulesetError, match="score"):
        stacked(folder, "duel", layer + "report: {milestones: {own: {on: threw, when: player.score > 0}}}")


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("report: {milestones: {m: {when: true}}}", "this milestone needs `on`"),
        ("report: {milestones: {m: {on: round_ended}}}", "this milestone needs `who`"),
        ("report: {milestones: {m: {on: turn, by: 3}}}", "`by` is a row or a player"),
        ("report: {visits: {on: turn, by: player}}", "visits are counted by a square"),
        ("report: {visits: {on: turn, by: a, instead_of: stop}}", "did you mean `stops`"),
        ("report: {returns: {r: {spent: {x: {on: turn}}}}}", "this return needs `earned`"),
        ("report: {returns: {r: {spent: {x: {on: turn}}, earned: {y: {on: turn, by: a}}}}}", "counts by square"),
        ("metrics: {pips: {unit: gold}}", "no resource `gold`"),
        ("view: {grid: 0}", "at least 1 column"),
    ],
)
def test_a_mistake_is_told_with_its_line(folder, section, message):
    with pytest.raises(rulesdsl.RulesetError, match=message) as caught:
        stacked(folder, "race", section)
    assert [each.line for each in caught.value.diagnostics] == [2]
