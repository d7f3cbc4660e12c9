"""A variant of a program's native code that resumes in the middle of a turn and takes moves from outside.

Resuming needs no coroutines: a game starts from the state at its turn's start, with a tape of the inputs since
(`native/tape.py`). After them the tape may hold instructions, each of which answers one decision. Once the tape has
ended the bots play on, with random legal moves mixed in if `Hook.CHANCES` is set. All answers but theirs are noted.

The entry point is that of `native/games.py`, but an entry among the starts is three words: the address of the start,
the game's number, and the address of its tape. Plain simulation compiles none of this.
"""

from collections.abc import Sequence

from rulesdsl import limits
from rulesdsl.native.assembly import DEPTH, I1, I64, STATE, TRUE, Assembly, Callee, Operand, Ref
from rulesdsl.native.chance import below, derive
from rulesdsl.native.decisions import DecisionEmitter
from rulesdsl.native.expressions import ExpressionEmitter
from rulesdsl.native.games import GameEmitter
from rulesdsl.native.memory import Control, Hook
from rulesdsl.native.module import Module, ModuleText
from rulesdsl.native.playback import TapedRoutines, TapedState
from rulesdsl.native.sampling import try_move
from rulesdsl.native.tape import CERTAIN, NoteWord, TapeEntry
from rulesdsl.program import ir, layout
from rulesdsl.program.model import Program
from rulesdsl.program.types import INT, PLAYER

# How a decision is to be answered, where that is not an action's number. `_BOT - n` passes over `n` legal moves.
_DEFAULT, _BOT = -1, -2
# What `Hook.NOTING` says of the move in hand: that it needs no note, or where it came from.
_UNNOTED, _RECORDED, _INSTRUCTED, _RANDOM = range(4)


def listing(program: Program) -> ModuleText:
    """The code of an optimised program, with hooks."""
    with limits.deep_stack():
        return _HookedGames(TapedRoutines(TapedState(Module(program)))).write()


class _HookedDecision(DecisionEmitter):
    store: TapedState

    def before_tactics(self) -> None:
        f, store, module = self.f, self.store, self.store.module
        self._to_pass = f.variable(0)
        with f.when(f.test("ne", f.op("or", store.get(f, Hook.NEXT), store.get(f, Hook.CHANCES)), 0), rarely=True):
            offers = module.table(("offers", self.id), lambda: [len(self.decision.offers), *self.decision.offers])
            how = f.call(module.function("how to answer", self._how_to_answer), DEPTH, self.id, self.params[0], offers)
            f.jump_if(f.test("eq", how, _DEFAULT), "defaults")
            f.set(self._to_pass, f.op("sub", _BOT, how))
            with f.when(f.test("sge", how, 0)):
                for id in self.decision.offers:
                    with f.when(f.test("eq", how, id)), f.when(try_move(store, f, id, self.bound(id))):
                        args = zip(store.format.places[id], store.program.actions[id].args, strict=False)
                        self.take(id, [store.peek(f, Hook.MOVE, place, module.type(arg.type)) for place, arg in args])
                f.call(module.function("refused", self._refused))

    def line_is_legal(self, refused: str) -> None:
        f = self.f
        left = f.get(self._to_pass)
        f.set(self._to_pass, f.op("sub", left, 1))
        f.jump_if(f.test("sgt", left, 0), refused, rarely=True)

    def no_line_left(self) -> None:
        with self.f.when(self.f.test("ne", self.store.get(self.f, Hook.NOTING), _UNNOTED)):
            self.store.game_over(self.f)
        super().no_line_left()

    def run(self, action: int, args: Sequence[Ref]) -> None:
        f, store = self.f, self.store
        with f.when(f.test("ne", store.get(f, Hook.NOTING), _UNNOTED), rarely=True):
            for place, arg in zip(store.format.places[action], args, strict=False):
                store.poke(f, Hook.MOVE, place, arg)
            f.call(store.module.function("note", self._note), action)
        super().run(action, args)

    def _how_to_answer(self, name: str) -> Callee:
        """A function that reads the tape or throws for a random move. For an action, it fills the move in hand."""
        decision, player, offers = Ref(I64, "%decision"), Ref(I64, "%player"), Ref("ptr", "%offers")
        f, store = Assembly(name, [DEPTH, decision, player, offers], "noinline"), self.store
        how = f.variable(_BOT)

        def answer(way: Operand, words: Operand, tries: Operand = 0, noting: int = _INSTRUCTED) -> None:
            f.set(how, way)
            store.poke(f, Hook.MOVE, NoteWord.TRIES.value, tries)
            store.set(f, Hook.NOTING, noting)
            store.advance(f, words)
            f.jump("answered")

        store.make_writes(f)
        with f.when(store.next_is(f, TapeEntry.END)):
            f.jump_if(f.test("eq", store.get(f, Hook.CHANCES), 0), "return")
            action = self._random_action(f, offers)
            f.jump_if(f.test("slt", action, 0), "return")
            answer(action, 0, store.get(f, Hook.TRIES), noting=_RANDOM)
        with f.when(store.next_is(f, TapeEntry.MOVE)):
            words = store.peek(f, Hook.TAPE, 2)
            with f.counting(0, words) as word:
                value = store.peek(f, Hook.TAPE, f.op("add", word, 3))
                store.poke(f, Hook.MOVE, f.op("add", word, NoteWord.ARGS.value), value)
            answer(store.peek(f, Hook.TAPE, 1), f.op("add", words, 3), noting=_RECORDED)
        with f.when(store.next_is(f, TapeEntry.BOT)):
            answer(f.op("sub", _BOT, store.peek(f, Hook.TAPE, 1)), 2)
        with f.when(store.next_is(f, TapeEntry.DEFAULT)):
            answer(_DEFAULT, 1)
        with f.when(store.next_is(f, TapeEntry.SAMPLE)):
            answer(store.peek(f, Hook.TAPE, 1), 3, store.peek(f, Hook.TAPE, 2))
        f.abort_if(store.input_is_next(f))
        store.game_over(f)
        f.place("answered")
        header = {
            NoteWord.TURN: f.select(store.read(f, layout.STARTED), store.read(f, layout.TURN), 0),
            NoteWord.ANSWER: store.module.control(Control.ANSWERS).load(f),
            NoteWord.DECISION: decision,
            NoteWord.PLAYER: player,
            NoteWord.DEPTH: DEPTH,
            NoteWord.ACTION: f.get(how),
        }
        for word_of_note, value in header.items():
            store.poke(f, Hook.MOVE, word_of_note.value, value)
        f.place("return")
        return store.module.add(f, f.get(how))

    def _random_action(self, f: Assembly, offers: Ref) -> Ref:
        """One of the actions on offer, each with its chance, or -1."""
        store, total, chosen = self.store, f.variable(0), f.variable(-1)
        stop = f.op("add", f.load(offers), 1)
        with f.counting(1, stop) as offer:
            f.set(total, f.op("add", f.get(total), store.peek(f, Hook.CHANCES, f.load(f.word(offers, offer)))))
        with store.second_generator(f):
            odds = f.intrinsic("smax.i64", I64, store.get(f, Hook.ODDS), f.get(total))
            thrown = below(store.module, f, odds)
        with f.when(f.test("slt", thrown, f.get(total))), f.counting(1, stop) as offer:
            action = f.load(f.word(offers, offer))
            f.set(chosen, f.select(f.test("slt", thrown, f.get(total)), action, f.get(chosen)))
            f.set(total, f.op("sub", f.get(total), store.peek(f, Hook.CHANCES, action)))
        return f.get(chosen)

    def _refused(self, name: str) -> Callee:
        """A function for a move that is not legal: an input aborts, an instruction stops, a random move is dropped."""
        f, store = Assembly(name, (), "noinline"), self.store
        noting = store.get(f, Hook.NOTING)
        f.abort_if(f.test("eq", noting, _RECORDED))
        with f.when(f.test("eq", noting, _INSTRUCTED)):
            store.game_over(f)
        store.set(f, Hook.NOTING, _UNNOTED)
        return store.module.add(f)

    def _note(self, name: str) -> Callee:
        """A function that adds the move in hand to the game's notes, and stops the game if the tape says so.

        A count that starts below 0 leaves out the first notes.
        """
        action = Ref(I64, "%action")
        f, store, width = Assembly(name, [action], "noinline"), self.store, self.store.format.note_words
        store.poke(f, Hook.MOVE, NoteWord.ACTION.value, action)
        with f.when(f.test("ne", store.get(f, Hook.NOTES), 0)):
            count = store.peek(f, Hook.GAME_NOTES, 0)
            store.poke(f, Hook.GAME_NOTES, 0, f.op("add", count, 1))
            with f.when(f.test("ult", count, store.get(f, Hook.MOST_NOTES))):
                place = store.address(f, Hook.GAME_NOTES, f.op("add", f.op("mul", count, width), 1))
                f.copy(place, store.address(f, Hook.MOVE), width)
        odds = store.get(f, Hook.ODDS)
        store.set(
            f, Hook.ODDS, f.intrinsic("smin.i64", I64, f.op("add", odds, f.op("lshr", odds, 1)), Ref(I64, str(2**61)))
        )
        store.set(f, Hook.NOTING, _UNNOTED)
        with f.when(store.next_is(f, TapeEntry.STOP)):
            store.game_over(f)
        return store.module.add(f)


class _HookedGames(GameEmitter):
    store: TapedState
    decision_emitter = _HookedDecision

    def begin(self, f: Assembly, entry: Ref, number: Ref) -> None:
        """The caller numbers a batch from 0, so `number` is the game's position in it."""
        store = self.store
        super().begin(f, f.load(entry, "ptr"), f.load(f.word(entry, 1)))
        store.set(f, Hook.TAPE, f.load(f.word(entry, 2)))
        store.advance(f, 0)
        store.set(f, Hook.NOTING, _UNNOTED)
        store.poke(f, Hook.MOVE, NoteWord.DRAWN.value, -1)
        store.set(f, Hook.SECOND_RANDOM, derive(f, self.control(Control.SEED).load(f), -1))
        room = f.op("add", f.op("mul", store.get(f, Hook.MOST_NOTES), store.format.note_words), 1)
        store.set(f, Hook.GAME_NOTES, f.op("add", store.get(f, Hook.NOTES), f.op("shl", f.op("mul", number, room), 3)))
        with (
            f.when(f.test("ne", store.get(f, Hook.RESHUFFLE), 0)),
            f.counting(0, len(self.program.piles.ranges)) as deck,
        ):
            store.shuffle_unseen(f, deck)
        turn = store.read(f, layout.TURN)
        last = f.op("add", f.op("sub", turn, 1), store.get(f, Hook.TURNS))
        last = f.intrinsic("smin.i64", I64, last, store.get(f, Hook.LAST_TURN))
        # A turn that has begun is played to its end, whatever the cap.
        begun = f.op("and", store.read(f, layout.STARTED), f.op("xor", store.next_is(f, TapeEntry.END), 1))
        self.control(Control.MAX_TURNS).store(f, f.select(f.op("and", begun, f.test("slt", last, turn)), turn, last))

    def stage(self, f: Assembly, number: Operand) -> None:
        super().stage(f, number)
        self.store.set(f, Hook.ODDS, CERTAIN)

    def stage_ended(self, f: Assembly) -> None:
        """A tape is for one turn: an input that is left over does not fit, and an instruction stops the game."""
        with f.when(f.op("xor", self.store.next_is(f, TapeEntry.END), 1), rarely=True):
            f.abort_if(self.store.input_is_next(f))
            self.store.game_over(f)

    def ended(self, f: Assembly, position: Ref) -> None:
        store, memory, over = self.store, self.module.memory, self.control(Control.OVER).load(f)
        with f.when(f.test("ne", store.get(f, Hook.FINALS), 0)):
            final = store.address(f, Hook.FINALS, f.op("mul", position, 1 + memory.end - memory.start))
            f.store(final, over)
            f.copy(f.word(final, 1), f.word(STATE, memory.start), memory.end - memory.start)
        with f.when(f.op("and", f.test("ne", store.get(f, Hook.RANKS), 0), f.test("eq", over, 0))):
            f.call(Callee(self.module.function("ranks", self._ranks).name, I1), position)

    def _ranks(self, name: str) -> Callee:
        """A function that gives each remaining player the view's `rank`, and the others the least number.

        A `rank` that fails is no fault of the game, so the caller ignores the abort.
        """
        position, store, rank = Ref(I64, "%position"), self.store, self.program.view.rank
        f = Assembly(name, [position], "noinline")
        self.control(Control.STEPS).store(f, limits.STEPS)
        with f.counting(0, f.size(store.read(f, layout.EVERYONE))) as player:
            value = f.variable(limits.LEAST)
            with f.when(f.op("xor", store.is_out(f, player), TRUE)):
                if rank is None:
                    f.set(value, 0)
                else:
                    span = self.program.functions[rank].span
                    call = ir.Call(rank, (ir.Local(0, PLAYER, span),), INT, span)
                    f.set(value, ExpressionEmitter(store, f, [player]).value(call))
            store.poke(f, Hook.RANKS, f.op("add", f.op("mul", position, limits.PLAYERS), player), f.get(value))
        return self.module.add(f, aborts=True)
