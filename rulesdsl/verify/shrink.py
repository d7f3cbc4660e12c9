"""Takes out of a reproduction every player, fact and input that it does not need."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rulesdsl.diagnostics import RulesetError
from rulesdsl.evaluate.runtime import Fault
from rulesdsl.program.types import INT, members
from rulesdsl.verify.biased_chance import MoveInput
from rulesdsl.verify.playouts import RecordedTurn
from rulesdsl.verify.render_check import RenderCheck
from rulesdsl.verify.reproductions import Reproducer, Reproduction
from rulesdsl.verify.script import Script
from rulesdsl.verify.tracing import ReplayWatcher, identity

# Effort is counted in routines run, and a trial costs some besides. So many slots or tactics' steps add one.
_EFFORT, _TRIAL, _STEPS = 80_000, 25, 400
_NEIGHBOURS = 4
# With more steps than this, a scenario is harder to read than one with `start`.
_FEW_INPUTS = 12


class Shrinker(ABC):
    """Finds a short reproduction of something that happened in a game. A subclass says what that is."""

    def __init__(self, reproducer: Reproducer) -> None:
        self.reproducer = reproducer
        self._left = _EFFORT

    @abstractmethod
    def shows_it(self, repro: Reproduction) -> bool:
        """Play it, and `spend` the work."""

    @abstractmethod
    def starts_from(self, repro: Reproduction) -> bool:
        """The same, for one that is not yet shrunk."""

    def spend(self, script: Script, watcher: ReplayWatcher) -> None:
        self._left -= _TRIAL + watcher.entered + (len(script.machine.s) + script.tactic_steps) // _STEPS

    def shortest(self, turns: Sequence[RecordedTurn]) -> Reproduction | None:
        """None if no scenario can show it, as when it takes a bot's own moves."""
        found: dict[str, Reproduction] = {}
        for repro in self.reproducer.candidates(turns):
            if repro.form not in found and self.starts_from(repro):
                self._left = _EFFORT
                found[repro.form] = self._shrunk(repro)
                if len(found[repro.form].inputs) <= _FEW_INPUTS:
                    break
        return min(found.values(), key=lambda each: max(len(each.inputs), _FEW_INPUTS), default=None)

    def _shrunk(self, repro: Reproduction) -> Reproduction:
        self.best = repro
        while self._left > 0:
            before = self.best
            self._without_kinds("facts", lambda fact: fact.field.id)
            self._without_kinds("inputs", lambda each: each.action if isinstance(each, MoveInput) else type(each))
            self._without_runs("inputs")
            self._without_players()
            self._without_kinds("facts", lambda fact: (fact.field.id, fact.value))
            self._without_runs("facts", lambda fact: (fact.field.owner, fact.row))
            self._without_runs("facts", lambda fact: (fact.field.id, fact.row))
            if _size(self.best) == _size(before):
                break
        self._simpler_values()
        return self.reproducer.tidied(self.best)

    def _accept(self, **changes: Any) -> bool:
        repro = replace(self.best, **changes)
        if self._left > 0 and self.shows_it(repro):
            self.best = repro
        return self.best is repro

    def _without_kinds(self, part: str, kind: Callable[[Any], object]) -> None:
        for each in dict.fromkeys(map(kind, getattr(self.best, part))):
            self._accept(**{part: tuple(item for item in getattr(self.best, part) if kind(item) != each)})

    def _without_runs(self, part: str, order: Callable[[Any], Any] | None = None) -> None:
        """Neighbours go together, since an invariant may tie each to the others."""
        items = tuple(sorted(getattr(self.best, part), key=order)) if order else getattr(self.best, part)
        for length in _lengths(len(items)):
            start = 0
            while start + length <= len(items):
                fewer = items[:start] + items[start + length :]
                if self._accept(**{part: fewer}):
                    items = fewer
                else:
                    start += length if length > _NEIGHBOURS else 1

    def _without_players(self) -> None:
        for player in reversed(self.best.players):
            if self._accept(players=tuple(each for each in self.best.players if each != player)):
                self.best = self.reproducer.tidied(self.best)

    def _simpler_values(self) -> None:
        for place, fact in enumerate(self.best.facts):
            for value in _simpler(fact.value) if fact.field.type == INT and fact.field.role != "engine" else ():
                if self._accept(facts=_with(self.best.facts, place, fact._replace(value=value))):
                    break
        for place, given in enumerate(self.best.inputs):
            if isinstance(given, MoveInput):
                self._simpler_move(place, given)

    def _simpler_move(self, place: int, move: MoveInput) -> None:
        for position, arg in enumerate(self.reproducer.program.actions[move.action].args):
            value = move.args[position]
            subsets = [0, *(1 << row for row in members(value))] if arg.type.kind == "set" and value else []
            for simpler in _simpler(value) if arg.type == INT else subsets:
                changed = move._replace(args=_with(move.args, position, simpler))
                if self._accept(inputs=_with(self.best.inputs, place, changed)):
                    move = changed
                    break


class FailureShrinker(Shrinker):
    """Shrinks for as long as the same fault is met."""

    def __init__(self, reproducer: Reproducer, fault: Fault) -> None:
        super().__init__(reproducer)
        self.fault = fault
        self._renders = False

    def starts_from(self, repro: Reproduction) -> bool:
        """Rendering texts is slow, so it is left out of the trials unless the failure is in one."""
        self._renders = False
        if self.shows_it(repro):
            return True
        self._renders = True
        return self.shows_it(repro)

    def shows_it(self, repro: Reproduction) -> bool:
        naming = self.reproducer.naming(len(repro.players))
        watcher = ReplayWatcher(self.fault.code == "limit", RenderCheck(naming) if self._renders else None)
        script = self.reproducer.script(repro, naming, watcher)
        if script is None:
            return False
        script.shows = self._renders
        try:
            script.run()
        except Fault as again:
            # A position that is broken from the start says nothing of how the rules break it.
            return identity(again) == identity(self.fault) and (script.playing or not repro.facts)
        except RulesetError:
            pass
        finally:
            self.spend(script, watcher)
        return False


def _size(repro: Reproduction) -> int:
    return len(repro.players) + len(repro.facts) + len(repro.inputs)


def _with(items: Sequence[Any], place: int, item: object) -> tuple[Any, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _lengths(count: int) -> Iterator[int]:
    while count > _NEIGHBOURS:
        yield count
        count //= 2
    yield from range(min(count, _NEIGHBOURS), 0, -1)


def _simpler(number: int) -> list[int]:
    rounded = [0, 1, *(round(number, -digits) for digits in (3, 2, 1))]
    return list(dict.fromkeys(rounded[: rounded.index(number)] if number in rounded else rounded))
