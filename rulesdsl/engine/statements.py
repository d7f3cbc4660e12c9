"""Statements to closures. Only one that can come to a decision is a generator.

A closure's result is true when the routine's own player has gone out, and so the routine must stop.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, Protocol

from rulesdsl import limits
from rulesdsl.engine.store import Store
from rulesdsl.evaluate.expressions import Evaluator
from rulesdsl.evaluate.loops import passes
from rulesdsl.evaluate.operators import overflow
from rulesdsl.evaluate.runtime import MACHINE, Code, Fault, Frame, State, Typed, charge
from rulesdsl.program import ir, layout
from rulesdsl.program.model import DREW, ELIMINATED, Program
from rulesdsl.program.types import NO_ROW, PLAYERS, Type, members

Waiting = Generator[Any, Any, Any]
_REMAINING, _EVERYONE = layout.REMAINING.start, layout.EVERYONE.start


class GameOver(Exception):
    """Unwinds every rule, since a win ends the game at once."""


class Step(NamedTuple):
    """`run` gives a generator if the step `waits`."""

    run: Code
    waits: bool = False


class Routines(Protocol):
    """What statements need of the interpreter."""

    program: Program
    evaluator: Evaluator
    store: Store

    def call(self, routine: int) -> Step: ...
    def asking(self, decision: int) -> Code: ...
    def waits(self, statement: ir.Stmt) -> bool: ...
    def perform(self, s: State, routine: int, *args: Any) -> Waiting: ...


def is_out(s: State, player: int) -> bool:
    return player >= 0 and (s[_EVERYONE] ^ s[_REMAINING]) >> player & 1 == 1


class Statements:
    def __init__(self, routines: Routines) -> None:
        self.routines = routines
        self.program, self.store, self.code = routines.program, routines.store, routines.evaluator.code

    def block(self, block: ir.Block) -> Step:
        steps = [self._statement(statement) for statement in block]
        if len(steps) == 1:
            return steps[0]
        runs = [step.run for step in steps]

        def plain(s: State, f: Frame) -> bool:
            for run in runs:  # noqa: SIM110  (a generator is slower)
                if run(s, f):
                    return True
            return False

        def waiting(s: State, f: Frame) -> Waiting:
            for run, waits in steps:
                if (yield from run(s, f)) if waits else run(s, f):
                    return True
            return False

        return Step(waiting, True) if any(step.waits for step in steps) else Step(plain)

    def _statement(self, node: ir.Stmt) -> Step:
        match node:
            case ir.Bind(slot, bound):
                value = self.code(bound)
                return Step(lambda s, f: f.__setitem__(slot, value(s, f)))
            case ir.Store():
                return Step(self._store(node))
            case ir.Transfer():
                return Step(self._transfer(node))
            case ir.Fire(routine, args):
                arguments = self.routines.evaluator.arguments(args, self.program.routines[routine].frame)
                run, waits = self.routines.call(routine)
                return Step(lambda s, f: run(s, arguments(s, f)), waits)
            case ir.Ask(decision, args):
                arguments = self.routines.evaluator.arguments(args, self.program.decisions[decision].frame)
                ask = self.routines.asking(decision)
                return Step(lambda s, f: ask(s, arguments(s, f)), True)
            case ir.Branch():
                return self._branch(node)
            case ir.RunRule():
                return self._rule(node)
            case ir.StopIfOut(slot):
                return Step(lambda s, f: s[_EVERYONE] != s[_REMAINING] and is_out(s, f[slot]))
            case ir.Each(loop, body):
                return _repeated(*passes(loop, self.code), self.block(body))
            case ir.While():
                return _repeated(-1, self._while(node), self.block(node.body))
            case ir.Draw():
                return self._settled(self._draw(node), node)
            case ir.Seat():
                return Step(self._seat(node))
            case ir.Command("eliminate"):
                return self._settled(self._eliminate(node), node)
            case ir.Command(verb):
                return Step(self._shuffle(node) if verb == "shuffle" else self._win(node))

    def _settled(self, run: Code, node: ir.Stmt) -> Step:
        """A generator, run to its end at once if it can never wait."""
        if self.routines.waits(node):
            return Step(run, True)
        return Step(lambda s, f: next(run(s, f), None))

    def _store(self, node: ir.Store) -> Code:
        write, offset, value = self.store.writer(node.field), self.code(node.offset), self.code(node.value)
        if node.field.id != self.program.piles.holder.id:
            return lambda s, f: write(s, offset(s, f), value(s, f))

        def hold(s: State, f: Frame) -> None:
            card, holder = offset(s, f), value(s, f)
            write(s, card, holder)
            if holder == NO_ROW:
                self.store.put_under(s, card)

        return hold

    def _transfer(self, node: ir.Transfer) -> Code:
        how_much, giver, taker = self.code(node.amount), self.code(node.giver.offset), self.code(node.taker.offset)
        source, sink, least = node.giver.field, node.taker.field, limits.LEAST if node.overdraws else 0
        take, give = self.store.writer(source), self.store.writer(sink)

        def transfer(s: State, f: Frame) -> None:
            amount, here, there = how_much(s, f), giver(s, f), taker(s, f)
            left = s[source.start + here] - amount
            if amount < 0 or left < least:
                raise _bad_transfer(node, amount, here, left + amount)
            take(s, here, left)
            held = s[sink.start + there] + amount
            if held > limits.MOST:
                raise overflow(node, f"{held - amount} + {amount}")
            give(s, there, held)

        return transfer

    def _branch(self, node: ir.Branch) -> Step:
        test, then, otherwise = self.code(node.test), self.block(node.then), self.block(node.otherwise)
        yes, no = then.run, otherwise.run
        if not node.otherwise:
            skipped = () if then.waits else False
            return Step(lambda s, f: yes(s, f) if test(s, f) else skipped, then.waits)
        if then.waits == otherwise.waits:
            return Step(lambda s, f: yes(s, f) if test(s, f) else no(s, f), then.waits)

        def mixed(s: State, f: Frame) -> Waiting:
            run, waits = then if test(s, f) else otherwise
            return (yield from run(s, f)) if waits else run(s, f)

        return Step(mixed, True)

    def _while(self, node: ir.While) -> Code:
        test = self.code(node.test)

        def rounds(s: State, f: Frame) -> Generator[int, None, None]:
            while test(s, f):
                charge(s, node.cost, node.span)
                yield 0

        return rounds

    def _rule(self, node: ir.RunRule) -> Step:
        (body, waits), rule = self.block(node.body), self.program.rules[node.rule]

        def plain(s: State, f: Frame) -> Any:
            if watch := s[MACHINE].watch:
                watch.rule(rule, s)
            try:
                return body(s, f)
            except Fault as fault:
                fault.through("rule", rule.name, (), f, rule.span)
                raise

        def waiting(s: State, f: Frame) -> Waiting:
            if watch := s[MACHINE].watch:
                watch.rule(rule, s)
            try:
                return (yield from body(s, f))
            except Fault as fault:
                fault.through("rule", rule.name, (), f, rule.span)
                raise

        return Step(waiting if waits else plain, waits)

    def _draw(self, node: ir.Draw) -> Code:
        who, which = self.code(node.player), self.code(node.deck)

        def draw(s: State, f: Frame) -> Waiting:
            player, deck = who(s, f), which(s, f)
            if not is_out(s, player) and (cards := self.store.drawable(s, deck)):
                card = s[MACHINE].chance.draw(deck, cards)
                self.store.put_under(s, card)
                yield from self.routines.perform(s, DREW, player, card)
                yield from self.routines.perform(s, self.program.first_card + card, player, card)

        return draw

    def _eliminate(self, node: ir.Command) -> Code:
        who = self.code(node.operand)

        def eliminate(s: State, f: Frame) -> Waiting:
            player = who(s, f)
            if not is_out(s, player):
                self.store.set(s, layout.REMAINING, s[_REMAINING] ^ 1 << player)
                s[layout.FIRST_OUT.start] = s[layout.FIRST_OUT.start] or s[layout.TURN.start]
                yield from self.routines.perform(s, ELIMINATED, player)
                if not s[_REMAINING]:
                    raise GameOver

        return eliminate

    def _shuffle(self, node: ir.Command) -> Code:
        which = self.code(node.operand)

        def shuffle(s: State, f: Frame) -> None:
            deck = which(s, f)
            self.store.restack(s, deck, s[MACHINE].chance.shuffle(s[self.store.pile(deck)]))

        return shuffle

    def _win(self, node: ir.Command) -> Code:
        winners = self.code(node.operand)

        def win(s: State, f: Frame) -> None:
            self.store.set(s, layout.WINNERS, winners(s, f))
            raise GameOver

        return win

    def _seat(self, node: ir.Seat) -> Code:
        (slot, values), player = passes(node.loop, self.code), self.code(node.player)

        def seat(s: State, f: Frame) -> None:
            order = []
            for f[slot] in values(s, f):
                order.append(player(s, f))
            if sorted(order) != members(s[_REMAINING]):
                message = f"this seats {len(order)} players, but must list each of these once: "
                raise Fault("seating", node.span, message, Typed(s[_REMAINING], PLAYERS))
            if s[MACHINE].chance.reseats:
                self.store.seat(s, order)

        return seat


def _repeated(slot: int, values: Code, body: Step) -> Step:
    run = body.run

    def plain(s: State, f: Frame) -> bool:
        for f[slot] in values(s, f):  # noqa: SIM110  (a generator is slower)
            if run(s, f):
                return True
        return False

    def waiting(s: State, f: Frame) -> Waiting:
        for f[slot] in values(s, f):
            if (yield from run(s, f)):
                return True
        return False

    return Step(waiting if body.waits else plain, body.waits)


def _bad_transfer(node: ir.Transfer, amount: int, offset: int, held: int) -> Fault:
    field = node.giver.field
    if amount < 0:
        message = f"cannot transfer {amount} {field.name}: `{node.amount.span.text}` is below 0"
        return Fault("negative-transfer", node.span, message, hint="swap `from` and `to`, or write `max(0, ...)`")
    if node.overdraws:
        return overflow(node, f"{held} - {amount}")
    holder = f"the {field.owner}" if field.owner in ("bank", "game") else Typed(offset, Type("row", field.owner))
    hint = f"take no more than there is, with `min({node.amount.span.text}, {node.giver.span.text}.{field.name})`"
    return Fault(
        "not-enough", node.span, f"cannot take {amount} {field.name} from ", holder, f", who has {held}", hint=hint
    )
