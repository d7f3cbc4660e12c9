"""Renders sentences, prompts and the view to see whether they fail, as any other code can."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from rulesdsl.engine.naming import Naming
from rulesdsl.evaluate.runtime import Fault, State
from rulesdsl.program import ir, layout
from rulesdsl.program.text import Template, ViewLine, holes
from rulesdsl.program.types import members

# A turn that says more than this is going round in a circle, and wording it all would only delay the refusal.
MOST_RENDERED = 2_000


def _as_lines(**texts: Template | None) -> list[ViewLine]:
    return [ViewLine(key, "", text, None) for key, text in texts.items() if text]


class RenderCheck:
    """Renders texts and throws them away. A mistake in one is raised as a `Fault`."""

    def __init__(self, naming: Naming) -> None:
        self.naming = naming
        self._computes = cache(lambda template: not all(isinstance(e, ir.Local | ir.Const) for e in holes(template)))

    def text(self, template: Template, s: State, values: Sequence[Any]) -> bool:
        """Render a template, unless it only names its parameters and so cannot fail. True if it was rendered."""
        if self._computes(template):
            self.naming.render(template, s, values)
            return True
        return False

    def view(self, s: State) -> int:
        """Render the whole view. Gives the number of its parts."""
        program = self.naming.program
        view, players = program.view, members(s[layout.REMAINING.start])
        of_square = (view.color, view.owner, view.dimmed, view.group, view.pieces, view.large_pieces)
        notes = [*_as_lines(marks=view.marks, icon=view.icon), *filter(None, (view.summary, view.caption))]
        own = (*view.standings, *view.holdings, *_as_lines(token=view.token, means=view.means))
        squares = range(len(program.rows["square"].ids))
        return (
            sum(self._row(s, (view.place, view.rank), own, [p]) for p in players)
            + sum(self._row(s, of_square, (*notes, *view.details), [q]) for q in squares)
            + self._row(s, (), view.stock, [])
        )

    def _row(self, s: State, functions: Sequence[int | None], lines: Sequence[ViewLine], row: list[int]) -> int:
        for function in functions:
            if function is not None:
                self.naming.call(function, s, *row)
        for line in lines:
            try:
                if line.when is None or self.naming.call(line.when, s, *row):
                    self.text(line.show, s, row)
            except Fault as fault:
                fault.chain.append(((f"in the view's line {line.id}",), None))
                raise
        return len(functions) + len(lines)
