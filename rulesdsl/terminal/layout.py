"""Lays the table out on a screen of any size."""

from collections.abc import Sequence

from rulesdsl.table.view import Labelled, SeatView
from rulesdsl.terminal.board import BoardPicture, plan_ring, tokens
from rulesdsl.terminal.log_pane import LogPane
from rulesdsl.terminal.standings import standings
from rulesdsl.terminal.style import BOLD, DIM, player_style
from rulesdsl.terminal.text import Text, beside, coloured, crop, fit, flow, joined, padded, size, styled, wrap
from rulesdsl.terminal.words import Say

# What the board leaves for the title, the log and a usual question.
_BELOW_BOARD = 10
# From this width on, the log stands beside the board; on a tall screen, only where the board loses nothing by it.
_WIDE, _TALL, _VERY_WIDE, _LOG_COLUMNS = 128, 38, 168, 46
_LEAST_CENTRE = 24


def labelled(facts: Sequence[Labelled]) -> list[Text]:
    return [styled(f"{label}: ", DIM) + coloured(pieces) for label, pieces in facts]


class ScreenLayout:
    """Arranges the title, the board, the standings, the log and a question."""

    def __init__(self, view: SeatView, say: Say, log: LogPane, color: bool) -> None:
        self.view, self.say, self.log, self.color = view, say, log, color

    def draw(
        self, columns: int, rows: int, question: Sequence[Text], page: Sequence[Text], asked: int | None
    ) -> list[Text]:
        """Exactly `rows` lines, with `question` at the foot. A `page` takes the place of the log."""
        question = question[-rows:]
        room = rows - 1 - len(question)
        wide = columns >= (_WIDE if rows < _TALL else _VERY_WIDE) and bool(self.view.squares)
        board_columns = min(columns - _LOG_COLUMNS, 154) if wide else columns
        board, shown = self.board(board_columns, rows - (5 if wide else _BELOW_BOARD), asked)
        if len(board) > room or (not wide and len(board) + sum(len(wrap(each, columns)) for each in page) > room):
            board, shown, wide = [], (), False
        stock = [] if "stock" in shown else labelled(self.view.stock())
        if size(joined(stock, "   ")) > columns // 2:
            board, stock = (board if page else board + flow(stock, board_columns)), []
        table = [] if "standings" in shown else self._standings(columns, wide, bool(page))
        if wide:
            left = max(map(size, board), default=0) + 2
            above = [*table, []] if table else []
            body = beside(board, left, above + self._log_or_page(columns - left, room - len(above), page))
        else:
            body = board + self._lower(columns, room - len(board), table, page)
        title = self._title(columns, stock)
        return [crop(line, columns) for line in [title, *padded(body, room), *question][-rows:]]

    def _standings(self, columns: int, wide: bool, paged: bool) -> list[Text]:
        room = _LOG_COLUMNS - 2 if wide else columns // 2 - 2
        return [] if paged else standings(self.view, room, tokens(self.view))

    def _lower(self, columns: int, rows: int, table: Sequence[Text], page: Sequence[Text]) -> list[Text]:
        if not table:
            return self._log_or_page(columns, rows, page)
        left = columns - max(map(size, table)) - 2
        return beside(self._log_or_page(left, rows, page), left + 2, table)

    def _log_or_page(self, columns: int, rows: int, page: Sequence[Text]) -> list[Text]:
        if page:
            return [part for line in page for part in wrap(line, columns, 2)]
        return self.log.recent(columns, rows)

    def _title(self, columns: int, stock: Sequence[Text]) -> Text:
        view = self.view
        turn = [styled(view.say("turn", number=view.session.turns))] if view.session.turns else []
        right = joined([*turn, *stock, styled(self.say("help_at_hand"), DIM)], "   ")
        return [*fit(styled(view.program.name, BOLD), max(columns - size(right) - 2, 0)), ("  ", ""), *right]

    def board(self, columns: int, rows: int, asked: int | None) -> tuple[list[Text], tuple[str, ...]]:
        """The board, and which of `standings` and `stock` found room inside it."""
        view = self.view
        if not view.squares or rows < 3:
            return [], ()
        board, ring = BoardPicture(view, self.color), plan_ring(view, columns, rows)
        if ring is None:
            return board.track(columns, max(rows - max(len(view.naming.players) - 5, 0), 3)), ()
        room, height = ring.centre
        centre = standings(view, room, tokens(view)) if room >= _LEAST_CENTRE else []
        if not centre or len(centre) > height:
            return board.ring(ring, []), ()
        stock, shown = flow(labelled(view.stock()), room), ("standings",)
        if len(centre) + len(stock) > height:
            return board.ring(ring, centre), shown
        for part in (stock, self._holdings(view.current if asked is None else asked, room)):
            spare = height - len(centre) - len(part)
            if part and spare >= (0 if part is stock else 1) and (part is stock or height > 12):
                centre += [[], *part] if spare else part
        return board.ring(ring, [[], *centre] if len(centre) < height else centre), (*shown, "stock")

    def _holdings(self, player: int, room: int) -> list[Text]:
        facts = labelled(self.view.holdings(player)) if player in self.view.remaining else []
        name = styled(self.view.naming.players[player], player_style(player))
        return [name, *(part for line in facts for part in wrap(line, room, 2))] if facts else []

    def whole(self, columns: int, rows: int) -> list[Text]:
        """Every square and every column of the standings, however many screens that takes."""
        view, lines = self.view, list[Text]()
        if view.squares:
            board, ring = BoardPicture(view, self.color), plan_ring(view, columns, max(rows - 8, 13))
            lines = board.ring(ring, []) if ring else board.track(columns, len(view.squares))
        return [*lines, *standings(view, columns, tokens(view)), *flow(labelled(view.stock()), columns)]
