"""The cache, shared compiles, stopping, and games that start from a position."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulesdsl
from rulesdsl import places
from rulesdsl.engine.batch import Job, Start, play_game, run_interpreted
from rulesdsl.native import llvm
from rulesdsl.native.runner import native_runners
from tests.support import load_text

RACE = """
params: {goal: 20, sides: 6, bonus: false}
columns: {square: {gain: int}}
board: {a: {gain: goal / 10}, b: {gain: 2}}
state: {player: {score: int}}
rules:
  run:
    on: turn
    do:
      - player.score += sum(roll(1, sides)) + pick(squares).gain
      - player.score += 5 if bonus
      - win player if player.score >= goal
metrics: {scores: {on: turn, by: player, add: player.score}}
"""
JOB = Job(3, range(5, 45), (0, 0, 0), 50)


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """A cache of its own, and a list that grows with each compile."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    texts, compile_object = [], llvm.compile_object
    monkeypatch.setattr(llvm, "compile_object", lambda text: texts.append(text) or compile_object(text))
    return texts


def play(**params):
    compiled = load_text(RACE, **params).compiled
    assert native_runners([compiled])[0](JOB) == run_interpreted(compiled.interpreter, JOB)


def test_a_second_run_uses_the_cache_and_another_ruleset_does_not(compiles):
    play()
    play()
    assert len(compiles) == 1
    play(goal=30)
    assert len(compiles) == 2


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:200] + bytes([b[200] ^ 1]) + b[201:]])
def test_a_damaged_entry_is_made_again(compiles, damage):
    play()
    (entry,) = places.cache_folder().glob("native-*")
    entry.write_bytes(damage(entry.read_bytes()))
    play()
    play()
    assert len(compiles) == 2


def test_a_cache_that_cannot_be_written_only_costs_time(compiles, tmp_path):
    (tmp_path / "monorules").write_text("a file where the folder should be")
    play()
    play()
    assert len(compiles) == 2


def test_the_cache_keeps_only_its_newest_entries(compiles):
    places.write_cached("other-0", b"kept")
    for number in range(202):
        places.write_cached(f"native-{number}", b"code")
        os.utime(places.cache_folder() / f"native-{number}", (number, number))
    play()
    assert [number for number in range(202) if places.read_cached(f"native-{number}") is None] == [0, 1, 2]
    assert places.read_cached("other-0") == b"kept"


def test_a_failure_of_llvm_leaves_the_games_to_the_interpreter(tmp_path, monkeypatch):
    def fail(text):
        raise RuntimeError("out of registers\nand much more")

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(llvm, "compile_object", fail)
    with pytest.warns(RuntimeWarning, match=r"out of registers\)"):
        assert rulesdsl.simulate(rulesdsl.load(text=RACE), games=5, seed=1).engine == "python"


def test_several_runs_at_once(compiles):
    rulesets = [load_text(RACE).compiled for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        batches = list(pool.map(lambda each: native_runners([each])[0](JOB), rulesets))
    assert batches == [run_interpreted(rulesets[0].interpreter, JOB)] * 4
    assert len(list(places.cache_folder().glob("native-*"))) == 1


def test_rulesets_that_differ_in_numbers_share_a_compile(compiles):
    points = [{"goal": goal, "sides": sides} for goal in (30, 40, 50) for sides in (4, 8)] + [{"bonus": "true"}]
    rulesets = [load_text(RACE, **point).compiled for point in points]
    batches = [runner(JOB) for runner in native_runners(rulesets)]
    assert batches == [run_interpreted(each.interpreter, JOB) for each in rulesets]
    assert len({batch.records.tobytes() for batch in batches}) == len(points)
    assert len(compiles) == 2


def test_games_go_on_from_their_own_positions():
    compiled = load_text(RACE).compiled
    early = [play_game(compiled.interpreter, Job(3, JOB.numbers, JOB.bots, 10), number) for number in JOB.numbers]
    starts = [Start(game.s[: compiled.program.state_size], game.over) for game in early]
    assert {start.over for start in starts} == {True, False}
    (native,) = native_runners([compiled])
    assert native(Job(3, JOB.numbers, JOB.bots, 50, starts)) == native(JOB)


def test_stop_ends_a_game_that_never_would():
    (native,) = native_runners([load_text("name: idle").compiled])
    finished = threading.Event()

    def keep_stopping():
        while not finished.wait(0.01):
            native.stop()

    threading.Thread(target=keep_stopping, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        native(Job(1, range(1), (0,), 2**62))
    finished.set()
