"""Both back ends give the same final state, metrics and errors."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulesdsl import RulesetError
from rulesdsl.loading import Recipe, load
from rulesdsl.native import llvm
from rulesdsl.source.find import shipped
from tests.generated.engines import assert_engines_agree
from tests.generated.programs import Program
from tests.support import load_text

HOUSE_RULES = [name for name, path in shipped().items() if path.parent.name == "house_rules"]


def mixed_bots(compiled, players):
    return tuple(player % len(compiled.program.rows["bot"].ids) for player in range(players))


@pytest.mark.parametrize("name", shipped())
def test_shipped_rulesets(name, monkeypatch):
    if name in HOUSE_RULES:
        # LLVM's optimiser takes seconds for each. The games and the stacks below go through it.
        monkeypatch.setattr(llvm, "_MOST_LINES_OPTIMISED", 0)
    compiled = load(Recipe(name)).compiled
    allowed = compiled.program.players
    for players in {allowed[0], allowed[-1]}:
        assert assert_engines_agree(compiled, mixed_bots(compiled, players), games=2, max_turns=300) == 2


def test_optimising_changes_nothing_in_whole_games():
    compiled = load(Recipe("official", ("speed_die", "bank_buys_back"))).compiled
    assert assert_engines_agree(compiled, (0, 1, 2), games=3, max_turns=200, unoptimised=True) == 3


@settings(max_examples=1)
@given(st.randoms(use_true_random=True))
def test_stacks_of_house_rules(rng):
    try:
        compiled = load(Recipe("official", tuple(rng.sample(HOUSE_RULES, rng.randint(3, 7))))).compiled
    except RulesetError as error:
        assert {each.code for each in error.diagnostics if each.severity == "error"} == {"conflict"}
        assume(False)
    assert assert_engines_agree(compiled, mixed_bots(compiled, rng.randint(2, 8)), games=3, max_turns=300) == 3


@pytest.mark.parametrize("as_if_huge", [False, True])
def test_generated_programs(as_if_huge, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    if as_if_huge:
        monkeypatch.setattr(llvm, "_MOST_LINES_OPTIMISED", 0)
    sound = []

    @settings(max_examples=30 if as_if_huge else 20)
    @given(st.randoms(use_true_random=True))
    def check(rng):
        compiled = load_text(Program(rng, rng.choice([5, 5, 9, 70])).text()).compiled
        sound.append(assert_engines_agree(compiled, (0,) * rng.choice([2, 3]), 4, 12, unoptimised=True))

    check()
    assert sound.count(4) >= 3, "too few programs play through"
    assert sound.count(0) >= 3, "too few programs meet an error"
