"""One command for several moves, as in `build orange 3`, and how a plan is shown before it is made."""

from collections.abc import Sequence
from itertools import groupby

from rulesdsl.diagnostics import shorten
from rulesdsl.engine.records import IllegalMove
from rulesdsl.program.types import members
from rulesdsl.table import plans
from rulesdsl.table.plans import MovePlan, Target
from rulesdsl.terminal.console import AskAgain, Console
from rulesdsl.terminal.style import BOLD
from rulesdsl.terminal.text import Text, coloured, styled
from rulesdsl.terminal.typed import Refused, Unclear, among, match, number
from rulesdsl.terminal.words import ALL, AND, EACH


def plan_of(console: Console, id: int, words: Sequence[str]) -> MovePlan | None:
    """The moves that the words after an action ask for, or None if they name no more than one row."""
    if not plans.repeats(console.program, id) or not (targets := _targets(console, id, words)):
        return None
    if len(targets) == 1 and len(targets[0].rows) == 1 and targets[0].times is None:
        return None
    try:
        return plans.repeated(console.session, console.say, id, targets)
    except IllegalMove as error:
        raise Refused(error.refusal.text) from None


def _targets(console: Console, id: int, words: Sequence[str]) -> list[Target]:
    """A number counts for the names since the last one, or if it comes first for those after it."""
    targets, named, leading = list[Target](), list[list[int]](), None
    words = [word for word in words if not among(word, AND)]
    while words:
        rows, used = _rows(console, id, words)
        if rows:
            named.append(rows)
        elif (times := number(words[0])) is not None and named:
            pool, each = [row for rows in named for row in rows], len(words) > 1 and among(words[1], EACH)
            targets += [Target([row], times) for row in pool] if each else [Target(pool, times)]
            named, used = [], 1 + each
        elif times is not None and not targets and leading is None:
            leading, used = times, 1
        elif targets or named:
            label, typed = console.program.actions[id].label, shorten(" ".join(words), 30)
            raise Unclear(console.say("too_much", action=label, typed=typed))
        else:
            return []
        words = words[used:]
    if leading is not None and not targets:
        pool = [row for rows in named for row in rows] or members(console.session.domain(id, ()))
        return [Target(pool, leading)] if pool else []
    return targets + [Target(rows) for rows in named]


def _rows(console: Console, id: int, words: Sequence[str]) -> tuple[list[int], int]:
    """The row or the group that the first words name, and how many words that takes. The player's own come first."""
    type, own = console.program.actions[id].args[0].type.row, members(console.session.domain(id, ()))
    if among(words[0], ALL):
        return own, 1
    names = console.names(type, range(len(console.session.naming.ids[type])))
    groups = plans.row_groups(console.program, type)
    group = match(words, {key: console.names(key[0], [key[1]])[key[1]] for key in groups})
    inside = number(words[0]) is None
    found, near = match(words, names, inside), match(words, {row: names[row] for row in own}, inside)
    if near.found and near.used >= found.used and (near.exact or not found.exact):
        found = near
    is_group = (group.used, group.exact) > (found.used, found.exact) or not match(words, names).found
    if is_group and len({tuple(groups[key]) for key in group.found}) == 1:
        return groups[group.found[0]], group.used
    return ([console.one(found, words, names)], found.used) if found.found else ([], 0)


def plan_lines(plan: MovePlan) -> list[Text]:
    """Each sentence once, with how often it comes, and then what changes for the player."""
    sentences = sorted(plan.lines, key=plan.lines.index)
    counted = [(coloured(line), len(list(same))) for line, same in groupby(sentences)]
    lines = [line + (styled(f" (x{count})", BOLD) if count > 1 else []) for line, count in counted]
    return lines + [styled(f"{label}: {before} -> {after}", BOLD) for label, before, after in plan.changes]


def confirm_plan(console: Console, plan: MovePlan, enter: bool) -> MovePlan:
    """Show a plan, and raise `AskAgain` unless it is wanted. `enter` is what an empty answer means."""
    player = console.session.question.player
    heading = console.to(player, console.say("do_all" if len(plan.steps) > 1 else "do_it"))
    if not console.confirm(heading, plan_lines(plan), player, enter):
        raise AskAgain
    return plan
