"""Closures that run other closures in order or in a loop. Each has a plain form, and a generator for one that waits.

A result is true when the routine's own player has gone out, and so the routine must stop.
"""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple

from rulesdsl.evaluate.runtime import MACHINE, Code, Fault, Frame, State
from rulesdsl.program import layout
from rulesdsl.program.model import Rule

Waiting = Generator[Any, Any, Any]
_REMAINING, _EVERYONE = layout.REMAINING.start, layout.EVERYONE.start


class Closure(NamedTuple):
    """A compiled statement or block. `run` gives a generator if it `waits` for a decision."""

    run: Code
    waits: bool = False


class GuardedClosure(NamedTuple):
    """A statement of a block together with its usual guards, so that those cost no calls of their own.

    It runs only if `test` holds, or the local in slot `flag`. Its result goes into slot `target`, if there is one.
    Afterwards it stops the routine if the player in slot `owner` is out.
    """

    run: Code
    waits: bool = False
    test: Code | None = None
    flag: int | None = None
    target: int | None = None
    owner: int | None = None

    @property
    def conditional(self) -> bool:
        return self.test is not None or self.flag is not None


def is_out(s: State, player: int) -> bool:
    return player >= 0 and (s[_EVERYONE] ^ s[_REMAINING]) >> player & 1 == 1


def sequence(lines: Sequence[GuardedClosure], rule: Rule | None = None) -> Closure:
    """The lines in order, as the `do` of `rule` if there is one."""
    if len(lines) == 1 and rule is None and lines[0] == GuardedClosure(*lines[0][:2]):
        return Closure(*lines[0][:2])
    # Plain tuples unpack faster than named ones.
    steps, runs = [line[:] for line in lines], [line.run for line in lines]

    def plain(s: State, f: Frame) -> bool:
        if rule and s[MACHINE].watch:
            s[MACHINE].watch.rule(rule, s)
        try:
            for run, _, test, flag, target, owner in steps:
                if test(s, f) if test else flag is None or f[flag]:
                    if target is not None:
                        f[target] = run(s, f)
                    elif run(s, f) or (owner is not None and s[_EVERYONE] != s[_REMAINING] and is_out(s, f[owner])):
                        return True
        except Fault as fault:
            _passed(fault, rule)
            raise
        return False

    def unguarded(s: State, f: Frame) -> bool:
        if rule and s[MACHINE].watch:
            s[MACHINE].watch.rule(rule, s)
        try:
            for run in runs:
                if run(s, f):
                    return True
        except Fault as fault:
            _passed(fault, rule)
            raise
        return False

    def waiting(s: State, f: Frame) -> Waiting:
        if rule and s[MACHINE].watch:
            s[MACHINE].watch.rule(rule, s)
        try:
            for run, waits, test, flag, target, owner in steps:
                if test(s, f) if test else flag is None or f[flag]:
                    if target is not None:
                        f[target] = run(s, f)
                        continue
                    stopped = (yield from run(s, f)) if waits else run(s, f)
                    if stopped or (owner is not None and s[_EVERYONE] != s[_REMAINING] and is_out(s, f[owner])):
                        return True
        except Fault as fault:
            _passed(fault, rule)
            raise
        return False

    if any(line.waits for line in lines):
        return Closure(waiting, True)
    return Closure(unguarded if all(line == GuardedClosure(line.run) for line in lines) else plain)


def _passed(fault: Fault, rule: Rule | None) -> None:
    if rule:
        fault.through("rule", rule.name, (), [], rule.span)


def either(test: Code, then: Closure, otherwise: Closure) -> Closure:
    yes, no = then.run, otherwise.run
    if then.waits == otherwise.waits:
        return Closure(lambda s, f: yes(s, f) if test(s, f) else no(s, f), then.waits)

    def mixed(s: State, f: Frame) -> Waiting:
        run, waits = then if test(s, f) else otherwise
        return (yield from run(s, f)) if waits else run(s, f)

    return Closure(mixed, True)


def repeated(slot: int, values: Code, body: Closure) -> Closure:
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

    return Closure(waiting if body.waits else plain, body.waits)
