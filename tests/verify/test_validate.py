import json
import re

import pytest

from tests.support import invoke, run

QUICK = "--games", 3, "--max-turns", 60
BONUS = "rules:\n  bonus:\n    on: walks\n    when: steps == {}\n    do: transfer 1 coins from bank to player\n"
TOLL = "rules:\n  toll:\n    on: walks\n    do: transfer 5 coins from player to bank\n"


def report(*args):
    result = invoke("validate", *args, "--format", "json")
    return result.exit_code, json.loads(result.stdout)


def codes(*args):
    return [(each["code"], each["line"]) for each in report(*args)[1]["diagnostics"]]


def test_ok_says_what_was_covered_and_progress_goes_to_stderr(write):
    result = invoke("validate", write(BONUS.format(6)), *QUICK)
    assert result.exit_code == 0
    assert re.fullmatch(r"ok: mine.yaml: no scenarios; \d+ turns in 3 games of 1, 4 and 5 players .*\n", result.stdout)
    assert result.stderr == "mine.yaml: playing 3 games\n"


def test_one_seed_gives_one_result_in_any_process(write):
    name = write(TOLL)
    first, second = (run("validate", name, *QUICK, env={"PYTHONHASHSEED": seed}).stdout for seed in "12")
    assert first == second and "not-enough" in first


def test_late_positions_are_played_and_games_end(write):
    covered = report(write(BONUS.format(6)), "--games", 9, "--max-turns", 60)[1]["rulesets"][0]
    assert (covered["games"], covered["late_starts"], covered["players"]) == (9, 3, [1, 4, 5])
    assert covered["ended"] > 0


def test_a_rule_that_never_ran_is_a_warning_and_strict_fails_on_it(write):
    name = write(BONUS.format(7))
    assert codes(name, *QUICK) == [("never-ran", 3)]
    assert invoke("validate", name, *QUICK).exit_code == 0
    strict = invoke("validate", name, *QUICK, "--strict")
    assert (strict.exit_code, strict.stdout) == (1, "failed: mine.yaml: 1 warning (--strict)\n")
    assert report(name, *QUICK, "--strict")[1]["ok"] is False


def test_a_scenario_counts_as_running_a_rule(write):
    assert (
        codes(write(BONUS.format(7) + "scenarios: {far: {given: 'walks(ann, 7)', expect: ann.coins == 2}}"), *QUICK)
        == []
    )


def test_a_rule_that_a_layer_silences_is_not_its_mistake(write):
    assert (
        codes(write("rules: {walk: {when: steps > 1}, idle: {instead_of: throw, when: turn_number == 1}}"), *QUICK)
        == []
    )


def test_a_rule_for_the_first_turn_may_count_on_the_cash_that_was_dealt(write):
    ante = """
rules:
  ante: {on: turn, before: take_turn, when: turn_number == 1, do: transfer 1500 cash from player to bank}
"""
    assert codes(write(ante, extends="official"), "--games", 5, "--players", 2) == []


def test_no_game_ending_is_a_warning(write):
    assert codes(write("remove: rules.finish"), *QUICK) == [("never-ended", 1)]


def test_an_invariant_that_only_warns_does_not_stop_play(write):
    name = write("invariants:\n  poor:\n    holds: all(p.coins < 3 for p in players)\n    level: warning")
    code, found = report(name, *QUICK)
    assert code == 0 and found["rulesets"][0]["ended"] > 0
    assert [(each["severity"], each["code"], each["line"]) for each in found["diagnostics"]] == [
        ("warning", "invariant", 4)
    ]


def test_static_plays_nothing_but_reads_the_scenarios(write):
    assert invoke("validate", write(TOLL), "--static").stdout == "ok: mine.yaml: static checks only\n"
    assert codes(write("scenarios:\n  typo: {expect: ann.cions == 1}"), "--static") == [("unknown-name", 3)]


def test_static_errors_come_together_and_stop_the_later_stages(write):
    name = write("rules:\n  a: {on: wakls}\n  b: {on: walks, when: player.stesp > 1}\nscenarios: {s: {expect: false}}")
    assert codes(name) == [("unknown-name", 3), ("unknown-name", 4)]


def test_a_failing_scenario_is_an_error_with_its_log(write):
    name = write("scenarios:\n  short walk:\n    steps: roll 2\n    expect: ann.at == b")
    result = invoke("validate", name, *QUICK)
    assert result.exit_code == 1
    assert all(part in result.stdout for part in ("mine.yaml:5:13", "`ann.at` is c", "`short walk`", "ann walks 2."))


def test_a_pasted_scenario_is_not_reported_twice_and_passes_once_the_rule_is_mended(write):
    scenario = report(write(TOLL), *QUICK)[1]["diagnostics"][0]["scenario"]
    assert codes(write(TOLL + scenario), *QUICK) == [("not-enough", 5)]
    assert invoke("test", write(TOLL.replace("5", "1") + scenario)).exit_code == 0


def test_two_mistakes_are_both_reported(write):
    text = """
rules:
  a: {on: walks, when: steps == 1, do: player.steps = 1 / (steps - 1)}
  b: {on: walks, when: steps == 6, do: transfer 99 coins from player to bank}
"""
    assert sorted(codes(write(text), *QUICK)) == [("division-by-zero", 3), ("not-enough", 4)]


def test_the_scenario_carries_the_layers_and_settings_of_the_call(write):
    write("params: {toll: 1}\n" + TOLL.replace("5", "toll"), "extra/toll.yaml", "../race")
    found = report(write("name: Mine"), *QUICK, "--with", "extra/toll.yaml", "--set", "toll=9")[1]["diagnostics"]
    assert [(each["file"], each["code"]) for each in found] == [("extra/toll.yaml", "not-enough")]
    assert "cannot take 9 coins" in invoke("test", write(found[0]["scenario"])).stdout


def test_a_layer_on_a_ruleset_that_ships_gets_a_scenario_for_its_own_file(write):
    text = "rules: {tip: {on: lands, when: square.owner.jailed}}\n"
    layer = write(text, "mine/tip.yaml", "official")
    (found,) = report("official", "--with", "double_go", "--with", layer, "--games", 1)[1]["diagnostics"]
    assert found["file"] == layer and "with: [double_go]" in found["scenario"]
    assert "error[none]" in invoke("test", write(text + found["scenario"], layer, "official")).stdout


def test_an_invariant_that_passing_the_turn_breaks_gets_a_scenario(write):
    text = "remove: rules.finish\ninvariants: {brief: {holds: turn_number < 50}}\n"
    (found,) = report(write(text), *QUICK)[1]["diagnostics"]
    assert "turn_number: 49" in found["scenario"]
    assert "error[invariant]" in invoke("test", write(text + found["scenario"])).stdout


def test_each_named_file_runs_its_scenarios_without_the_others(write):
    main = write("params: {spare: 1}\nscenarios: {walk: {steps: roll 2, expect: ann.coins == spare}}")
    layer = write(BONUS.format(2) + "scenarios: {bonus: {steps: roll 2, expect: ann.coins == 2}}", "bonus.yaml")
    code, found = report(main, "--with", layer, "--set", "spare=5", *QUICK)
    assert (code, found["rulesets"][0]["scenarios"]) == (0, 2)


def test_keyed_fields_sets_picks_and_other_scripts_are_written_back(write):
    text = """
tables: {色たち: {type: 色, rows: [赤, 青]}}
state: {player: {点: int by 色, met: players}}
rules:
  score:
    on: walks
    do:
      - let 色 = pick(色たち)
      - player.steps += 1 / (if player.点[青] > 1 and 色 == 青 and count(player.met) > 1 then 0 else 1)
      - player.点[色] += 1
      - player.met += set(pick(players))
"""
    scenario = report(write(text), *QUICK)[1]["diagnostics"][0]["scenario"]
    assert "ann.点[青] = " in scenario and "ann.met = set(" in scenario and "pick 青" in scenario
    assert "error[division-by-zero]" in invoke("test", write(text + scenario)).stdout


def test_a_default_that_never_ends_the_turn_names_the_limit(write):
    (found,) = report(write("actions:\n  go_on:\n    again: true"), *QUICK)[1]["diagnostics"]
    assert (found["code"], found["file"]) == ("limit", "mine.yaml") and "100,000 answers" in found["message"]
    assert "roll" in found["scenario"]


def test_a_bot_that_never_ends_the_turn_gets_the_command_that_repeats_it(write):
    name = write("actions: {rest: {during: pause, again: true}}\ntactics:\n  pause:\n    idle: rest")
    (found,) = report(name, *QUICK)[1]["diagnostics"]
    assert (found["code"], found["line"], found["scenario"]) == ("limit", 5, None)
    command = found["notes"][-1]["text"].removeprefix("to repeat this game: monorules ")
    assert "does not end" in invoke(*command.split()).stderr


def test_json_has_the_fixed_keys_for_every_ruleset(write):
    code, found = report(write(TOLL), write("name: Fine", "fine.yaml"), *QUICK)
    assert (code, found["ok"], [each["ok"] for each in found["rulesets"]]) == (1, False, [False, True])
    (only,) = found["diagnostics"]
    assert [only[key] for key in ("severity", "code", "file", "line", "column")] == [
        "error",
        "not-enough",
        "mine.yaml",
        5,
        9,
    ]
    assert only["message"].startswith("cannot take 5 coins") and "min(5, player.coins)" in only["hint"]


def test_github_annotations_are_one_escaped_line_each(write):
    name = write(TOLL.replace("5", "5 % 9"), "a,b.yaml")
    first, verdict = invoke("validate", name, *QUICK, "--format", "github").stdout.splitlines()
    assert first.startswith("::error file=a%2Cb.yaml,line=5,col=9,title=not-enough::cannot take 5 coins")
    assert "5 %25 9" in first and "%0Ascenarios:%0A" in first
    assert verdict == "failed: a,b.yaml: 1 error"


@pytest.mark.parametrize(
    "words",
    ["nowhere.yaml", "race.yaml --players 9", "race.yaml --games -1", "race.yaml --set x=1", "race.yaml --bot x"],
)
def test_a_wrong_call_exits_with_2(write, words):
    assert invoke("validate", *words.split()).exit_code == 2
