import itertools
import pickle
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from pettingzoo import test as pettingzoo

import rulesdsl
from rulesdsl import Game
from rulesdsl.rl import Environment
from tests.support import environment

MARKET = Path(__file__).with_name("market.yaml")
load = cache(rulesdsl.load)


def market(players=2, seed=1, **options):
    env = Environment(load(MARKET), players, **options)
    env.reset(seed=seed)
    return env


def allowed(env):
    return {env.choices[choice] for choice in np.flatnonzero(env.last()[0]["action_mask"])}


def choose(env, *names):
    for name in names:
        env.step(env.choices.index(name))


def seen(env, agent):
    return {name: value for name, value in zip(env.features, env.observe(agent)["observation"], strict=True) if value}


def outcomes(env, policy):
    found = {}
    for agent in env.agent_iter(100_000):
        _, reward, terminated, truncated, _ = env.last(observe=False)
        if terminated or truncated:
            found[agent] = reward, terminated, truncated
        env.step(None if terminated or truncated else policy())
    assert not env.agents
    return found


def of_actions(actions, **options):
    text = f"""
players: 1
state: {{game: {{n: int, zero: int}}}}
rules: {{go: {{on: turn, do: ask player now}}}}
decisions: {{now: {{default: stop}}}}
actions: {{stop: {{during: now}}, {actions}}}
"""
    env = Environment(rulesdsl.load(text=text), **options)
    env.reset(seed=1)
    return env


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("name", ["official", "sealed_bids", "stock_street", "snakes_and_ladders"])
def test_pettingzoos_own_tests_pass(name):
    pettingzoo.api_test(Environment(load(name), max_turns=12), num_cycles=100)
    pettingzoo.seed_test(lambda: Environment(load(name)), num_cycles=50)


def test_a_move_is_an_action_and_then_its_arguments():
    env = market(3)
    assert allowed(env) == {f"action:{name}" for name in ("rest", "take", "give", "hide", "score", "resign")}
    choose(env, "action:take")
    assert allowed(env) == {"good:fig", "good:nut", "good:oat"}
    choose(env, "good:oat")
    assert allowed(env) == {"good:fig", "good:nut", "end"}
    choose(env, "end", "action:give", "player:player_2", "digit:2")
    assert {name: value for name, value in seen(env, "player_0").items() if "give" in name or name == "high"} == {
        "action:give": 1,
        "action:give.friend=player_2": 1,
        "action:give.amount": 3,
        "choosing:give.amount": 1,
        "high": 190,
    }
    # Of the amounts 3 and 21 to 30, only 25 and 30 are round.
    assert allowed(env) == {"digit:4", "digit:9"}
    choose(env, "digit:4")
    assert [env.game.value(each) for each in ("player_0.stock", "player_2.coins")] == [("oat",), 225]
    assert env.agent_selection == "player_1"


def test_the_masks_spell_exactly_the_legal_moves():
    env = Environment(rulesdsl.load(MARKET, params={"purse": 25}), 2)
    state = ["player_0.stock", "player_0.coins", "player_0.hidden", "player_0.points", "players"]

    def spelt(path):
        env.reset(seed=1)
        choose(env, *path)
        if path and not any(name.startswith("choosing") for name in seen(env, "player_0")):
            return {tuple(map(env.game.value, state))}
        return set().union(*(spelt([*path, name]) for name in allowed(env) - {"cancel"}))

    lots = [lot for size in (1, 2) for lot in itertools.combinations(("fig", "nut", "oat"), size)]
    both = ("player_0", "player_1")
    assert spelt([]) == {
        *((lot, 25 - 10 * len(lot), 0, 0, both) for lot in lots),
        *(((), 25 - amount, 0, 0, both) for amount in (5, 10, 15, 20, 25)),
        *(((), 25, number, 0, both) for number in range(121)),
        ((), 25, 0, 1, both),
        ((), 25, 0, 0, ("player_1",)),
    }


def test_bots_play_the_same_game_through_the_environment():
    # With so little cash, deeds go to auction.
    rules = rulesdsl.load("official", params={"starting_cash": 700})
    env = Environment(rules, max_turns=200, render_mode="ansi")
    env.reset(seed=2)
    outcomes(env, env.suggest)
    log = []
    game = Game(rules, env.possible_agents, seed=2, max_turns=200, log=log.append)
    while game.request:
        game.apply(game.suggest())
    assert {"offer", "bid", "build"} <= {entry.name for entry in log}
    assert env.game.position() == game.position()
    assert env.render().splitlines() == [entry.text for entry in log if entry.text]


def test_a_masked_choice_is_an_error_and_changes_nothing():
    env = market()
    before = seen(env, "player_0"), allowed(env)
    for choice in (env.choices.index("end"), env.choices.index("action:unheard"), -1, 9999, None):
        with pytest.raises(ValueError, match=r"masked out.*action:rest"):
            env.step(choice)
    assert (seen(env, "player_0"), allowed(env)) == before


def test_a_hopeless_move_can_be_cancelled_and_the_third_time_the_default_is_taken():
    env = of_actions("guess: {during: now, args: {a: 0 .. 999999}, require: {right: a < 0}}")
    for _ in range(3):
        assert env.game.turns == 1
        choose(env, "action:guess", "digit:5", "cancel")
    assert env.game.turns == 2


def test_a_requirement_masks_an_action_as_soon_as_it_can_be_judged():
    env = of_actions(
        "never: {during: now, args: {a: 0 .. 999999}, require: {r: game.n > 0}},"
        "empty: {during: now, args: {a: 1 .. game.n}},"
        "guarded: {during: now, args: {a: 0 .. 3}, require: {g: a * game.zero > 0, r: 1 / game.zero > 0}}"
    )
    assert allowed(env) == {"action:stop"}


def test_the_widest_range_can_be_spelt():
    env = of_actions("put: {during: now, args: {a: -9223372036854775807 .. 9223372036854775807}, do: game.n = a}")
    choose(env, "action:put", *(f"digit:{digit}" for digit in str(2 * 9223372036854775807)))
    assert env.game.value("game.n") == 9223372036854775807
    assert env.observation_space("player_0").contains(env.observe("player_0"))


def test_a_turn_that_an_agent_never_ends_is_truncated():
    env = of_actions("dither: {during: now, again: true}")
    assert outcomes(env, lambda: env.choices.index("action:dither")) == {"player_0": (0, False, True)}


def test_rewards_come_as_each_agent_is_done():
    env = market(3)
    choose(env, "action:resign")
    assert (env.agent_selection, *env.last(observe=False)[1:3]) == ("player_0", -1, True)
    env.step(None)
    assert outcomes(env, env.suggest) == {"player_1": (1, True, False), "player_2": (-1, True, False)}
    with pytest.raises(ValueError, match="episode is over"):
        env.step(0)


def test_random_agents_are_truncated_at_the_turn_cap():
    env, chance = Environment(load("official"), 2, max_turns=6), random.Random(1)
    env.reset(seed=1)
    found = outcomes(env, lambda: env.choices.index(chance.choice(sorted(allowed(env)))))
    assert found == dict.fromkeys(env.possible_agents, (0, False, True))


def test_a_game_without_decisions_takes_one_step():
    env = Environment(rulesdsl.load(text="players: 2\nrules: {r: {on: turn, when: turn_number == 4, do: win player}}"))
    env.reset(seed=1)
    assert allowed(env) == {"end"} and seen(env, "player_0")["turn_number"] == 1
    assert outcomes(env, env.suggest) == {"player_0": (-1, True, False), "player_1": (1, True, False)}


def test_nobody_sees_anothers_secret_or_half_spelt_move():
    one, other = market(), market()
    for env, digit in ((one, "digit:3"), (other, "digit:7")):
        choose(env, "action:hide", "digit:1")
        assert seen(env, "player_1") == seen(market(), "player_1")
        assert not env.observe("player_1")["action_mask"].any()
        choose(env, digit)
    assert (seen(one, "player_0")["player_0.hidden"], seen(other, "player_0")["player_0.hidden"]) == (13, 17)
    assert seen(one, "player_1") == seen(other, "player_1")


def test_nobody_sees_the_order_of_a_deck():
    text = "decks: {d: {cards: [a, b, c, e, f]}}\n"
    text += "rules: {r: {on: setup, do: shuffle d}, t: {on: turn, do: ask player q}}\n"
    env = Environment(rulesdsl.load(text=text + "decisions: {q: {default: x}}\nactions: {x: {during: q}}"))
    orders, views = set(), []
    for seed in range(4):
        env.reset(seed=seed)
        orders.add(tuple(env.game.position()["decks"]["d"]))
        views.append(seen(env, "player_0"))
    assert len(orders) > 1 and all(view == views[0] for view in views)


def test_a_seed_begins_a_series_of_games():
    def series(seed):
        env = market(seed=seed)
        return [(env.game.value("game.die"), env.reset())[0] for _ in range(4)]

    assert series(1) == series(np.int64(1)) != series(2)
    assert len(set(series(1))) > 1
    game = Game(load(MARKET), 2, seed=1)
    assert series(1)[0] == game.value("game.die")


def test_an_environment_can_go_to_another_process():
    env = pickle.loads(pickle.dumps(market(3)))
    env.reset(seed=1)
    assert seen(env, "player_2") == seen(market(3), "player_2")


def test_without_the_extra_the_error_says_what_to_install():
    script = "import sys; sys.modules['pettingzoo'] = None; import rulesdsl.rl"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment())
    assert "pip install 'monorules[rl]'" in done.stderr.splitlines()[-1]
