"""How far a comparison's answer holds. In Town the first player wins, so a game of n moves takes 2n - 1 turns."""

import pytest

from tests.study.toys import as_json, figures_of
from tests.support import invoke

QUICK = ["--games", 40, "--seed", 1, "--engine", "python", "--jobs", 1]
LOAN = "extends: town\nname: Loans\nactions: {take_loan: {name: Borrow, during: choice}}\n"


def opening(*words, **options):
    result = invoke("compare", *words, *QUICK, **options)
    assert result.exit_code == 0, result.output
    return result.stdout.partition("\n\n")[0].splitlines()


def test_the_present_keys_describe_the_first_lineup():
    data = figures_of(as_json("compare", "town.yaml", "goal=24", *QUICK))
    hares, snails = data["lineups"]
    assert (hares["bots"], snails["bots"]) == (["hare"] * 2, ["snail"] * 2)
    assert (data["baseline"], data["variants"]) == (hares["baseline"], hares["variants"])
    assert [each["variants"][0]["differences"]["mean_turns"]["estimate"] for each in (hares, snails)] == [8, 12]
    for words in ("--bot snail --bot snail", "--lineup snail"):
        (alone,) = figures_of(as_json("compare", "town.yaml", "goal=24", *QUICK, *words.split()))["lineups"]
        assert (alone["baseline"], alone["variants"]) == (snails["baseline"], snails["variants"])
    assert figures_of(as_json("simulate", "town.yaml", "--lineup", "snail", *QUICK)) == snails["baseline"]


@pytest.mark.parametrize(
    ("params", "sentence"),
    [
        # 7 turns become 3 for hares, and 11 become 5 for snails.
        ("{goal: 6}", "among hares and snails alike, games are 55% to 57% shorter."),
        ("{leap: 6, crawl: 1}", "it depends on how people play: games are 57% shorter among hares, 2.1 times as long"),
        ("{crawl: 3}", "it depends on how people play: games are 36% shorter among snails, about as long among hares."),
        ("{sides: 7}", "games go much as before, but with a rise in tolls."),
        ("{goal: 12}", "no clear difference in 40 games."),
    ],
)
def test_the_opening_claims_only_what_the_lineups_agree_on(folder, params, sentence):
    (folder / "new.yaml").write_text(f"extends: town\nname: New\nparams: {params}")
    (line,) = opening("town.yaml", "new.yaml")
    (verdict,) = as_json("compare", "town.yaml", "new.yaml", *QUICK)["verdicts"]
    assert line.startswith(f"New: {sentence}") and (verdict["summary"], verdict["depends"]) == (line, "depends" in line)


def test_no_clear_difference_is_never_said_without_the_untried_actions(folder):
    (folder / "loans.yaml").write_text(LOAN)
    data = as_json("compare", "town.yaml", "loans.yaml", *QUICK)
    assert [each["variants"][0]["untried"] for each in data["lineups"]] == [["take_loan"]] * 2
    lines = [
        line for line in invoke("compare", "town.yaml", "loans.yaml", *QUICK).stdout.splitlines() if "no clear" in line
    ]
    assert len(lines) == 3 and all('"Borrow"' in line and "--bot search" in line for line in lines)


def test_an_untried_action_is_named_beside_a_difference_and_for_the_lineups_that_left_it(folder):
    (folder / "far.yaml").write_text(LOAN + "params: {goal: 24}")
    assert opening("town.yaml", "far.yaml")[1].startswith('Warning for Loans: no bot ever chose "Borrow"')
    (folder / "some.yaml").write_text(
        LOAN + "tactics: {choice: {once: take_loan if player.bot == hare and turn_number == 1}}"
    )
    data = as_json("compare", "town.yaml", "some.yaml", *QUICK)
    assert [each["variants"][0]["untried"] for each in data["lineups"]] == [[], ["take_loan"]]
    assert data["verdicts"][0]["warnings"][0].startswith('among snails, no bot ever chose "Borrow"')


def test_it_warns_when_something_all_but_stops_but_not_when_games_are_only_shorter(folder):
    _, warning = opening("town.yaml", "fee=2", "--bot", "hare")
    assert "all but stops: shopping trips (7.0 a game to 0)." in warning
    (folder / "plain.yaml").write_text("extends: town\nremove: metrics.shop_visits")
    assert 'choosing "Go shopping" (11.0 a game to 0)' in opening("plain.yaml", "fee=2")[1]
    assert len(opening("town.yaml", "goal=1")) == 1


def test_a_lineup_whose_bots_do_not_suit_is_left_out_openly(folder):
    (folder / "fast.yaml").write_text("extends: town\nname: Fast\nremove: bots.snail")
    first, second = opening("town.yaml", "fast.yaml")
    assert first.startswith("Fast: with only one way of playing tried, no clear")
    assert second.startswith("Not played among snails, whose bots do not suit Fast (there is no bot `snail`")
    assert invoke("compare", "town.yaml", "fast.yaml", "--lineup", "snail").exit_code == 2


def test_a_lineup_is_not_dealt_out_to_a_number_of_players_that_is_refused():
    result = invoke("compare", "town.yaml", "goal=6", "--players", 10**30)
    assert result.exit_code == 2 and "2 to 2 players" in result.stderr


def test_a_bot_file_that_fails_is_left_out_and_a_rule_that_fails_is_an_error(folder):
    (folder / "shaky.yaml").write_text(
        "extends: town\nbots: {shaky: {}}\ntactics: {choice: {spend: shop if 1 / player.steps > 0}}"
    )
    (folder / "more.yaml").write_text("extends: town\nreport: {lineups: {shaky: shaky}}")
    assert opening("more.yaml", "goal=6")[1].startswith(
        "Not played among shaky, whose bots do not suit more.yaml (shaky.yaml:3: "
    )
    (folder / "odd.yaml").write_text("extends: town\nrules: {odd: {on: turn, do: let x = 1 / (player.steps - 2)}}")
    result = invoke("compare", "town.yaml", "odd.yaml", *QUICK)
    assert result.exit_code == 1 and "play odd.yaml --players 2 --bot snail --bot snail" in result.stderr


def test_the_baseline_is_called_by_its_layers_and_settings(folder):
    (folder / "loans.yaml").write_text(LOAN)
    words = ["compare", "town.yaml", "a.toll=9", "--with", "loans.yaml", "--set", "b.toll=1", *QUICK]
    assert "Town with Loans and b.toll=1, the baseline" in invoke(*words).stdout
    data = as_json(*words)
    assert data["baseline"]["name"] == "Town with Loans and b.toll=1"
    assert data["variants"][0]["differences"]["metrics.tolls_paid"]["estimate"] == 7 * (9 - 5)
    assert "£35 £63 +£28" in " ".join(invoke(*words).stdout.split())


def test_rounded_rows_add_up():
    for seed in range(8):
        result = invoke("compare", "race.yaml", "sides=9", *QUICK, "--seed", seed)
        table = result.stdout.partition("--\n")[2].partition("\n\n")[0].replace(" points", "").replace("%", "")
        rows = [line.rstrip(" *").split()[-6:-3] for line in table.splitlines()]
        assert len(rows) == 6
        assert all(float(before) + float(change) == pytest.approx(float(after)) for before, after, change in rows)


def test_the_text_follows_the_locale_and_json_only_the_option():
    japanese = {"env": {"LC_ALL": "ja_JP.UTF-8", "LANGUAGE": ""}}
    assert "ゲームは55%〜57%短くなります。" in opening("town.yaml", "goal=6", **japanese)[0]
    assert "shorter" in opening("town.yaml", "goal=6", "--lang", "en", **japanese)[0]
    assert "shorter" in opening("town.yaml", "goal=6", "--format", "json", **japanese)[0]
    assert "短く" in as_json("compare", "town.yaml", "goal=6", *QUICK, "--lang", "ja")["verdicts"][0]["summary"]
    for words in ("simulate town.yaml", "sweep town.yaml --vary goal=6,12"):
        assert "中央値" in invoke(*words.split(), *QUICK, "--lang", "ja").stdout
