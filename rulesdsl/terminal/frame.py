"""Lays the table out on a screen of any size."""

from collections.abc import Sequence

from rulesdsl.terminal.board import Board, plan_loop, tokens
from rulesdsl.terminal.journal import Journal
from rulesdsl.terminal.standings import standings
from rulesdsl.terminal.style import BOLD, DIM, player_style
from rulesdsl.terminal.text import Text, beside, crop, fit, flow, joined, padded, size, styled, wrap
from rulesdsl.terminal.viewer import Fact, Viewer

# What the board leaves for the title, the log and a usual question.
_BELOW_BOARD = 10
# From this width on, the log stands beside the board; on a tall screen, only where the board loses nothing by it.
_WIDE, _TALL, _VERY_WIDE, _LOG_COLUMNS = 128, 38, 168, 46
_LEAST_CENTRE = 24


def labelled(facts: Sequence[Fact]) -> list[Text]:
    return [styled(f"{label}: ", DIM) + text for label, text in facts]


class Frame:
    def __init__(self, viewer: Viewer, journal: Journal, color: bool) -> None:
        self.viewer, self.journal, self.color = viewer, journal, color

    def draw(
        self, columns: int, rows: int, question: Sequence[Text], page: Sequence[Text], asked: int | None
    ) -> list[Text]:
        """Exactly `rows` lines, with `question` at the foot. A `page` takes the place of the log."""
        question = question[-rows:]
        room = rows - 1 - len(question)
        wide = columns >= (_WIDE if rows < _TALL else _VERY_WIDE) and bool(self.viewer.squares)
        board_columns = min(columns - _LOG_COLUMNS, 154) if wide else columns
        board, shown = self.board(board_columns, rows - (5 if wide else _BELOW_BOARD), asked)
        if len(board) > room or (not wide and len(board) + sum(len(wrap(each, columns)) for each in page) > room):
            board, shown, wide = [], (), False
        stock = [] if "stock" in shown else labelled(self.viewer.stock())
        if size(joined(stock, "   ")) > columns // 2:
            board, stock = (board if page else board + flow(stock, board_columns)), []
        table = [] if "standings" in shown else self._standings(columns, wide, bool(page))
        if wide:
            left = max(map(size, board), default=0) + 2
            above = [*table, []] if table else []
            body = beside(board, left, above + self._story(columns - left, room - len(above), page))
        else:
            body = board + self._lower(columns, room - len(board), table, page)
        title = self._title(columns, stock)
        return [crop(line, columns) for line in [title, *padded(body, room), *question][-rows:]]

    def _standings(self, columns: int, wide: bool, paged: bool) -> list[Text]:
        room = _LOG_COLUMNS - 2 if wide else columns // 2 - 2
        return [] if paged else standings(self.viewer, room, tokens(self.viewer))

    def _lower(self, columns: int, rows: int, table: Sequence[Text], page: Sequence[Text]) -> list[Text]:
        if not table:
            return self._story(columns, rows, page)
        left = columns - max(map(size, table)) - 2
        return beside(self._story(left, rows, page), left + 2, table)

    def _story(self, columns: int, rows: int, page: Sequence[Text]) -> list[Text]:
        if page:
            return [part for line in page for part in wrap(line, columns, 2)]
        return self.journal.recent(columns, rows)

    def _title(self, columns: int, stock: Sequence[Text]) -> Text:
        viewer = self.viewer
        turn = [styled(viewer.say("turn", number=viewer.session.turns))] if viewer.session.turns else []
        right = joined([*turn, *stock, styled(viewer.say("help_at_hand"), DIM)], "   ")
        return [*fit(styled(viewer.program.name, BOLD), max(columns - size(right) - 2, 0)), ("  ", ""), *right]

    def board(self, columns: int, rows: int, asked: int | None) -> tuple[list[Text], tuple[str, ...]]:
        """The board, and which of `standings` and `stock` found room inside it."""
        viewer = self.viewer
        if not viewer.squares or rows < 3:
            return [], ()
        board, loop = Board(viewer, self.color), plan_loop(len(viewer.squares), columns, rows)
        if loop is None:
            return board.track(columns, max(rows - max(len(viewer.naming.players) - 5, 0), 3)), ()
        room, height = loop.centre
        centre = standings(viewer, room, tokens(viewer)) if room >= _LEAST_CENTRE else []
        if not centre or len(centre) > height:
            return board.loop(loop, []), ()
        stock, shown = flow(labelled(viewer.stock()), room), ("standings",)
        if len(centre) + len(stock) > height:
            return board.loop(loop, centre), shown
        for part in (stock, self._holdings(viewer.current if asked is None else asked, room)):
            spare = height - len(centre) - len(part)
            if part and spare >= (0 if part is stock else 1) and (part is stock or height > 12):
                centre += [[], *part] if spare else part
        return board.loop(loop, [[], *centre] if len(centre) < height else centre), (*shown, "stock")

    def _holdings(self, player: int, room: int) -> list[Text]:
        facts = labelled(self.viewer.holdings(player)) if player in self.viewer.remaining else []
        name = styled(self.viewer.naming.players[player], player_style(player))
        return [name, *(part for line in facts for part in wrap(line, room, 2))] if facts else []

    def whole(self, columns: int, rows: int) -> list[Text]:
        """Every square and every column of the standings, however many screens that takes."""
        viewer, lines = self.viewer, list[Text]()
        if viewer.squares:
            board, loop = Board(viewer, self.color), plan_loop(len(viewer.squares), columns, max(rows - 8, 13))
            lines = board.loop(loop, []) if loop else board.track(columns, len(viewer.squares))
        return [*lines, *standings(viewer, columns, tokens(viewer)), *flow(labelled(viewer.stock()), columns)]
