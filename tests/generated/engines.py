"""Plays the same games on each back end."""

from rulesdsl.engine.batch import GameFailed, Job, play_game, run_interpreted
from rulesdsl.engine.interpreter import Interpreter
from rulesdsl.native.runner import native_runners


def outcome(play, *args):
    try:
        return play(*args)
    except GameFailed as failure:
        return failure.number, failure.diagnostic.code


def final_state(interpreter, job):
    return play_game(interpreter, job, job.numbers[0]).s[: interpreter.program.state_size]


def assert_engines_agree(compiled, bots, games, max_turns, unoptimised=False):
    """Gives how many of the games ran without an error."""
    (native,) = native_runners([compiled])
    sound = 0
    for number in range(games):
        job = Job(7, range(number, number + 1), bots, max_turns)
        expected = outcome(final_state, compiled.interpreter, job)
        assert outcome(native.final_state, job) == expected
        if unoptimised and expected[1] != "limit":
            assert outcome(final_state, Interpreter(compiled.program, compiled.program), job) == expected
        sound += isinstance(expected, list)
    job = Job(7, range(games), bots, max_turns)
    assert outcome(native, job) == outcome(run_interpreted, compiled.interpreter, job)
    assert native.interpreted == 0, "native code gave up on a game that has no error"
    return sound
