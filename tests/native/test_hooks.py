"""Native code that resumes in mid-turn, takes moves from outside and mixes in random ones, against the interpreter."""

from collections import Counter
from functools import cache

import pytest

from rulesdsl import limits, loading
from rulesdsl.engine.batch import GameFailed, Job, run_interpreted
from rulesdsl.engine.chance import Chance, derive
from rulesdsl.engine.corrections import Change
from rulesdsl.engine.inputs import Throw
from rulesdsl.engine.legal import LegalMoves
from rulesdsl.engine.machine import Machine, answer_all
from rulesdsl.engine.naming import Naming
from rulesdsl.engine.session import Session
from rulesdsl.native.child_compiler import ChildCompiler
from rulesdsl.native.compiler import compile_all
from rulesdsl.native.hooked_runner import HookedRunner, RandomMoves, ResumingRunner, Trial
from rulesdsl.native.llvm import NativeUnavailable
from rulesdsl.native.tape import TapeEntry, entry
from rulesdsl.program import layout
from tests.support import load_text

SHOP = """
params: {trap: -1}
board: {SQUARES}
decks: {luck: {cards: {a: {do: player.score += 1}, b: {do: player.score += 2}, c: {do: player.score += 4}}}}
state: {player: {score: int, held: squares}}
rules:
  start: {on: setup, do: [shuffle luck, ask pick(players) shop]}
  play:
    on: turn
    do:
      - player.score += sum(roll(2, 6))
      - draw player from luck
      - shuffle luck if player.score % 2 == 0
      - ask p shop for p in players
      - draw player from luck
      - win player if player.score > 150
decisions: {shop: {default: leave}}
actions:
  leave: {during: shop}
  grab:
    during: shop
    args: {lots: subset of squares, price: 3 .. 900, partner: players - set(player)}
    require: {sound: {holds: 1 / (price - trap) < 2}, odd: {holds: price % 2 == 1}}
    do: [player.held = lots, partner.score += price % 7]
tactics: {shop: {cheap: "grab(squares, n, first(players - set(player))) for n in 3 .. 5 if player.score % 3 == 0"}}
metrics: {grabs: {on: grab, by: player}}
""".replace("SQUARES", ", ".join(f"s{number}: {{}}" for number in range(70)))
BOTS = (0, 0, 0)


@cache
def runner(name, trap=-1):
    loaded = load_text(SHOP, trap=trap) if name == "shop" else loading.load(loading.Recipe(name))
    return loaded.compiled, ResumingRunner(loaded.compiled, *compile_all([loaded.compiled], "hooked"))


def opening(name, trap=-1):
    compiled, native = runner(name, trap)
    return native.pack(compiled.interpreter.store.opening(BOTS))


def snapshots(compiled, every):
    session = Session(Naming(compiled.interpreter, ("a", "b", "c")), compiled.interpreter.store.opening(BOTS), 5, 60)
    session.start()
    while session.pending:
        if len(session.inputs) % every == 0 or not session.turns:
            yield session.snapshot()
        session.apply(session.suggestion())


def replayed(compiled, seed, notes, turns):
    """The interpreter's state after the game in which these are the only moves that are not the bots'."""
    interpreter, moves = compiled.interpreter, {(note.turn, note.answer): note for note in notes}
    machine = Machine(interpreter, interpreter.store.working(interpreter.store.opening(BOTS)), Chance(seed))

    def answer(question):
        note = moves.pop((machine.turns + machine.started, machine.answers), None)
        if not note:
            return interpreter.moves.chooser(question.decision, True)(machine.s, question.frame)
        legal = LegalMoves(interpreter, machine.s, question)
        move = legal.move(note.action, note.args)
        assert legal.refusal(move) is None
        return move

    with limits.deep_stack():
        while not machine.over and (not machine.started or machine.turns < turns):
            answer_all(machine.advance(), answer)
    assert not moves
    return machine.s[: compiled.program.state_size]


@pytest.mark.parametrize(("name", "every"), [("shop", 2), ("official", 29)])
def test_games_go_on_from_any_decision_as_the_interpreter_plays_them(name, every):
    compiled, native = runner(name)
    positions = list(snapshots(compiled, every))
    assert len(positions) > 10
    for position in positions:
        job = Job(9, range(3, 6), BOTS, 50, position=position)
        assert native(job) == run_interpreted(compiled.interpreter, job)
    assert native.interpreted == 0


@pytest.mark.parametrize("name", ["shop", "official"])
def test_random_moves_are_legal_and_the_interpreter_can_play_them_again(name):
    compiled, native = runner(name)
    random = RandomMoves([0.1] * len(compiled.program.actions))
    trials = [Trial(opening(name), number) for number in range(4)]
    out = native.run(2, trials, turns=80, random=random, finals=True)
    assert not out.failed
    for trial, final in zip(trials, out.finals, strict=True):
        notes = native.random_moves(2, trial, turns=80, random=random)
        assert sum(bool(note.args) for note in notes) > 1
        assert native.unpack(final).state == replayed(compiled, derive(2, trial.number), notes, 80)


def test_without_random_moves_a_game_can_be_played_in_stages():
    compiled, native = runner("official")
    (whole,) = native.run(4, [Trial(opening("official"), 7)], turns=30, finals=True).finals
    (half,) = native.run(4, [Trial(opening("official"), 7)], turns=10, finals=True).finals
    assert native.run(4, [Trial(half, 7)], turns=20, finals=True).finals == [whole]
    assert native.run(4, [Trial(half, 7)], max_turns=3, finals=True).finals == [half]
    assert native.unpack(whole).state == replayed(compiled, derive(4, 7), [], 30)


def test_samples_reach_the_ends_of_a_range_favourite_numbers_and_every_row():
    _, native = runner("shop")
    random = RandomMoves([0, 1], favourites=[500], tries=20)
    out = native.run(1, [Trial(opening("shop"), number) for number in range(60)], random=random, notes=200)
    lots, prices, partners = zip(*(note.args for notes in out.notes for note in notes), strict=True)
    common = {price for price, _ in Counter(prices).most_common(3)}
    assert common == {3, 499, 501}
    assert {0, 2**70 - 1, 1 << 63, 1 << 69} <= set(lots)
    assert set(partners) == {0, 1, 2}


def test_a_sample_on_which_a_requirement_fails_is_the_last_note():
    _, native = runner("shop", trap=900)
    random, trials = RandomMoves([0, 1]), [Trial(opening("shop", 900), number) for number in range(20)]
    out = native.run(1, trials, random=random, stop_at_failure=True)
    assert out.failed == [out.played - 1]
    assert native.random_moves(1, trials[out.played - 1], random=random)[-1].args[1] == 900
    assert not native.run(1, trials).failed


def test_instructions_give_the_bots_moves_in_order_and_then_the_default():
    compiled, native = runner("shop")
    position = next(snapshots(compiled, 1))
    start, tape = native.pack(position.state), native.format.inputs(position.inputs)
    instructions = [*(entry(TapeEntry.BOT, passed) for passed in range(4)), entry(TapeEntry.DEFAULT)]
    out = native.run(0, [Trial(start, 0, tape + each + entry(TapeEntry.STOP)) for each in instructions], notes=3)
    found = [[(note.action, note.args[1:2]) for note in notes] for notes in out.notes]
    assert found == [[(1, (3,))], [(1, (5,))], [(0, ())], [], [(0, ())]]
    assert not out.failed


def test_a_tape_that_does_not_fit_fails():
    _, native = runner("shop")
    leave, dealt = native.format.move(0, ()), entry(TapeEntry.SHUFFLE) + entry(TapeEntry.PICK, 1)
    (start,) = native.run(0, [Trial(opening("shop"), 0, dealt + leave)], turns=0, finals=True).finals
    # A throw of 4 and the card worth 1 make an odd score, so no shuffle follows.
    roll, draw = entry(TapeEntry.ROLL, 2, 1, 3), entry(TapeEntry.DRAW, 0)
    grabs = {price: roll + draw + native.format.move(1, (0, price, 2)) for price in (3, 4, 901)}
    fitting = [roll, roll + draw, grabs[3]]
    wrong = [entry(TapeEntry.ROLL, 2, 1, 7), entry(TapeEntry.ROLL, 1, 1), draw, roll + entry(TapeEntry.DRAW, 3), leave]
    trials = [Trial(start, 0, tape) for tape in (*fitting, *wrong, grabs[4], grabs[901], roll + draw + roll)]
    trials.append(Trial(opening("shop"), 0, entry(TapeEntry.SHUFFLE) + entry(TapeEntry.PICK, 3)))
    assert native.run(0, trials, turns=1).failed == list(range(len(fitting), len(trials)))


def test_an_error_after_a_position_is_explained_by_the_interpreter():
    compiled, native = runner("shop", trap=3)
    session = Session(Naming(compiled.interpreter, ("a", "b", "c")), compiled.interpreter.store.opening(BOTS), 5)
    session.start()
    with pytest.raises(GameFailed) as failure:
        native(Job(1, range(2), BOTS, 50, position=session.snapshot()))
    assert "zero" in failure.value.diagnostic.message


def test_a_child_process_compiles_until_it_is_cancelled():
    compiled, compile = load_text(SHOP, trap=-2).compiled, ChildCompiler()
    native = HookedRunner.of_program(compiled.optimised, compile)
    (final,) = native.run(0, [Trial(native.pack(compiled.interpreter.store.opening(BOTS)), 0)], finals=True).finals
    assert native.unpack(final) == (replayed(compiled, derive(0, 0), [], 1000), True)
    with pytest.raises(NativeUnavailable, match="could not be compiled"):
        compile("no LLVM text")
    compile.cancel()
    with pytest.raises(NativeUnavailable, match="cancelled"):
        compile("")


def test_games_go_on_from_a_turn_with_corrections_in_it():
    compiled, native = runner("official")
    fields = {(field.owner, field.name): field for field in compiled.program.fields}
    opening = compiled.interpreter.store.opening(BOTS)
    opening[layout.PEOPLE.start] = 0b111
    session = Session(Naming(compiled.interpreter, ("a", "b", "c")), opening, 5, 12, manual=["roll"])
    session.start()
    kinds = set()
    while pending := session.pending:
        if len(session.inputs) % 4 == 0:
            session.correct([Change(fields["player", "cash"], 1, 300 + len(session.inputs))])
            kinds.add(type(session.pending))
            job = Job(9, range(2), BOTS, 40, position=session.snapshot())
            assert native(job) == run_interpreted(compiled.interpreter, job)
        if isinstance(pending := session.pending, Throw):
            session.supply(pending.seeded)
        else:
            session.apply(session.suggestion())
    assert len(kinds) == 2 and native.interpreted == 0
