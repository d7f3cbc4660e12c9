"""The turn order of `engine/machine.py` and the batch of `engine/batch.py`, around one program's routines.

The entry point is `play(block, first, count, starts, stride, records, totals)`. Game `i` of `count` has the number
`first + i` and starts from the words at `starts + i * stride`: whether it is over, and then its state. It returns how
many games it played, which is short of `count` when the next one needs the interpreter.
"""

from rulesdsl import limits
from rulesdsl.engine import batch
from rulesdsl.native.assembly import FALSE, I1, I64, STATE, Assembly, Callee, Operand, Ref
from rulesdsl.native.chance import derive
from rulesdsl.native.decisions import DecisionEmitter, check_invariants
from rulesdsl.native.memory import SQUARE_WORDS, STACK_BYTES, SUM_WORDS, Control
from rulesdsl.native.module import Module, ModuleText
from rulesdsl.native.statements import RoutineEmitter, stack_place
from rulesdsl.native.store import StateEmitter
from rulesdsl.program import layout, model
from rulesdsl.program.model import Program


def listing(program: Program) -> ModuleText:
    """The code of an optimised program."""
    with limits.deep_stack():
        return GameEmitter(RoutineEmitter(StateEmitter(Module(program)))).write()


class GameEmitter:
    """Writes a whole program: the entry point, the turn order, and every routine and decision that they reach."""

    decision_emitter = DecisionEmitter

    def __init__(self, routines: RoutineEmitter) -> None:
        self.routines, self.store, self.module, self.program = (
            routines,
            routines.store,
            routines.module,
            routines.program,
        )
        self.control = self.module.control

    def write(self) -> ModuleText:
        game = self._game()
        while self.routines.unwritten:
            kind, id, name = self.routines.unwritten.pop()
            if kind == "routine":
                self.routines.write(name, self.program.routines[id])
            else:
                self.decision_emitter(self.routines, name, id).write()
        self._batch(game)
        return self.module.listing()

    def stage(self, f: Assembly, number: Operand) -> None:
        """Begin the setup or a turn."""
        for word in (Control.ANSWERS, Control.TURN_STEPS, Control.ARENA_USED):
            self.control(word).store(f, 0)
        self.control(Control.STEPS).store(f, limits.STEPS)
        self.control(Control.RANDOM).store(f, derive(f, self.control(Control.SEED).load(f), number))

    def stage_ended(self, f: Assembly) -> None:
        """The setup or a turn has run to its end."""

    def begin(self, f: Assembly, entry: Ref, number: Ref) -> None:
        """Load the game of this number, from its entry among the starts."""
        memory = self.module.memory
        f.copy(f.word(STATE, memory.start), f.word(entry, 1), memory.end - memory.start)
        scratch = Ref(I64, str(8 * (self.module.end - memory.end)))
        f.intrinsic("memset.p0.i64", "void", f.word(STATE, memory.end), Ref("i8", "0"), scratch, FALSE)
        self.control(Control.OVER).store(f, f.load(entry))
        self.control(Control.SEED).store(f, derive(f, self.control(Control.RUN_SEED).load(f), number))

    def ended(self, f: Assembly, position: Ref) -> None:
        """The game at this position in the batch has stopped without an error, and is recorded."""

    def _game(self) -> Callee:
        """Plays to the turn cap. It aborts at a win, as at an error."""
        f, store = Assembly("game", (), "noinline"), self.store
        store.prepare(f)
        with f.when(f.op("xor", store.read(f, layout.STARTED), 1)):
            self.stage(f, 0)
            self.routines.run(f, model.SETUP, 0)
            first_seats, seats = self.module.field(layout.FIRST_SEATS), self.module.field(layout.SEATS)
            f.copy(first_seats.address(f), seats.address(f), layout.SEATS.size)
            self.module.field(layout.STARTED).store(f, 1)
            self._pass_to(f, self._next_seat(f, 0))
            self.stage_ended(f)
        with f.forever() as capped:
            turn = store.read(f, layout.TURN)
            f.jump_if(f.test("sgt", turn, self.control(Control.MAX_TURNS).load(f)), capped)
            f.abort_if(store.stop_wanted(f))
            self.stage(f, turn)
            self._turn(f)
            self.stage_ended(f)
        return self.module.add(f, aborts=True)

    def _turn(self, f: Assembly) -> None:
        store = self.store
        self.routines.run(f, model.TURN, 0, store.read(f, layout.CURRENT))
        self.routines.run(f, model.TURN_ENDED, 0)
        check_invariants(store, f)
        store.reset(f, "turn")
        seat = f.variable(self._next_seat(f, f.op("add", self.control(Control.PLACE).load(f), 1)))
        with f.when(f.test("slt", f.get(seat), 0)):
            self.routines.run(f, model.ROUND_ENDED, 0)
            check_invariants(store, f)
            store.reset(f, "round")
            store.write(f, layout.ROUND, f.op("add", store.read(f, layout.ROUND), 1))
            f.set(seat, self._next_seat(f, 0))
        store.write(f, layout.TURN, f.op("add", store.read(f, layout.TURN), 1))
        self._pass_to(f, f.get(seat))

    def _next_seat(self, f: Assembly, first: Operand) -> Ref:
        """The first seat from `first` on whose player is still in, or -1."""
        found, done, store = f.variable(-1), f.fresh(), self.store
        with f.counting(first, f.size(store.read(f, layout.EVERYONE))) as seat:
            f.set(found, seat)
            f.jump_if(f.has(store.read(f, layout.REMAINING), store.read(f, layout.SEATS, seat)), done)
        f.set(found, -1)
        f.place(done)
        return f.get(found)

    def _pass_to(self, f: Assembly, seat: Ref) -> None:
        store, place, order = self.store, self.control(Control.PLACE), self.control(Control.ORDER)
        f.abort_if(f.test("slt", seat, 0))
        store.write(f, layout.CURRENT, store.read(f, layout.SEATS, seat))
        count, further = f.size(store.read(f, layout.EVERYONE)), f.op("sub", seat, place.load(f))
        further = f.select(f.test("slt", further, 0), f.op("add", further, count), further)
        order.store(f, store.rotated(f, order.load(f), further, count))
        place.store(f, seat)

    def _batch(self, game: Callee) -> None:
        first, count, stride = (Ref(I64, f"%{name}") for name in ("first", "count", "stride"))
        starts, records, totals = (Ref("ptr", f"%{name}") for name in ("starts", "records", "totals"))
        ending = Assembly("ending")
        check_invariants(self.store, ending)
        last_check = self.module.add(ending, aborts=True)
        f, over = Assembly("play", [first, count, starts, stride, records, totals]), self.control(Control.OVER)
        self.control(Control.STACK_FLOOR).store(f, f.op("sub", stack_place(f), STACK_BYTES))
        played = f.variable(0)
        with f.counting(0, count) as number:
            self.begin(f, f.word(starts, f.op("mul", number, stride)), f.op("add", first, number))
            with f.when(f.test("eq", over.load(f), 0)), f.when(f.call(Callee(game.name, I1))):
                f.jump_if(f.test("eq", over.load(f), 0), "return")
                f.jump_if(f.call(Callee(last_check.name, I1)), "return")
            self._record(
                f, f.word(records, f.op("mul", number, batch.FIRST_METRIC + len(self.program.metrics))), totals
            )
            self.ended(f, number)
            f.set(played, f.op("add", number, 1))
        f.place("return")
        self.module.add(f, f.get(played))

    def _record(self, f: Assembly, record: Ref, totals: Ref) -> None:
        store, over = self.store, self.control(Control.OVER).load(f)
        winners, seats = store.read(f, layout.WINNERS), f.variable(0)
        with f.counting(0, f.size(store.read(f, layout.EVERYONE))) as seat:
            won = f.has(winners, store.read(f, layout.FIRST_SEATS, seat))
            f.set(seats, f.op("or", f.get(seats), f.select(won, f.bit(seat), 0)))
        turns = f.op("add", store.read(f, layout.TURN), f.op("sub", over, 1))
        columns = {
            batch.TURNS: f.select(store.read(f, layout.STARTED), turns, 0),
            batch.FINISHED: over,
            batch.WINNERS: winners,
            batch.WINNING_SEATS: f.get(seats),
            batch.FIRST_OUT: store.read(f, layout.FIRST_OUT),
        }
        cell = 0
        for column, metric in enumerate(self.program.metrics, batch.FIRST_METRIC):
            cells, sums = self.module.field(metric.field).address(f), f.word(totals, cell * (SUM_WORDS + SQUARE_WORDS))
            columns[column] = f.call(self.module.function("tally", self._tally), cells, metric.field.size, sums)
            cell += metric.field.size
        for column, value in columns.items():
            f.store(f.word(record, column), value)

    def _tally(self, name: str) -> Callee:
        """A function that adds a metric's cells and their squares to the totals, and gives their sum, clamped."""
        cells, count, totals = Ref("ptr", "%cells"), Ref(I64, "%count"), Ref("ptr", "%totals")
        f = Assembly(name, [cells, count, totals], "noinline")
        total = f.variable(0, "i128")
        with f.counting(0, count) as cell:
            value = f.resize(f.load(f.word(cells, cell)), "i128", signed=True)
            f.set(total, f.op("add", f.get(total), value))
            sums = f.word(totals, f.op("mul", cell, SUM_WORDS + SQUARE_WORDS))
            for place, term in ((sums, value), (f.word(sums, SUM_WORDS), f.resize(f.op("mul", value, value), "i192"))):
                f.store(place, f.op("add", f.load(place, term.type), term))
        clamped = f.intrinsic("smax.i128", "i128", f.get(total), Ref("i128", str(limits.LEAST)))
        return self.module.add(
            f, f.resize(f.intrinsic("smin.i128", "i128", clamped, Ref("i128", str(limits.MOST))), I64)
        )
