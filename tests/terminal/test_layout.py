"""The drawn table, at many sizes and for many boards."""

import pytest

from rulesdsl import loading
from rulesdsl.diagnostics import width
from rulesdsl.table.saves import Setup
from rulesdsl.table.seating import fold, seats
from rulesdsl.table.table import Table
from rulesdsl.table.view import SeatView
from rulesdsl.terminal.board import initials
from rulesdsl.terminal.layout import ScreenLayout
from rulesdsl.terminal.log_pane import LogPane
from rulesdsl.terminal.square_names import labels
from rulesdsl.terminal.text import bare, styled, wrap
from rulesdsl.terminal.words import Say
from tests.support import invoke, load_text

SIZES = [(8, 2), (20, 5), (40, 15), (60, 19), (80, 23), (100, 29), (127, 34), (128, 23), (200, 59)]
QUESTION = [styled("-"), styled("Who?"), styled("1 This   2 That")]


def table(loaded, turns=0, players=None):
    compiled = loaded.compiled
    game = Table(compiled, Setup(compiled.stack, seats(compiled, (), (), players), 3, turns))
    game.start()
    game.play_on()
    say = Say(compiled.lang)
    return ScreenLayout(SeatView(game.session, say), say, LogPane(game.journal), color=True)


def drawn(layout, columns=80, rows=23):
    return [bare(line) for line in layout.draw(columns, rows, QUESTION, (), None)]


def ring(squares, view=""):
    board = f"board: [{', '.join(f'q{number}x' for number in range(squares))}]\n" if squares else ""
    at = "state: {player: {at: {type: square, initial: q0x}}}\n" if squares else "state: {player: {score: int}}\n"
    return load_text(f"players: 1 .. 16\n{board}{at}{view}")


def assert_fits(layout):
    for columns, rows in SIZES:
        lines = drawn(layout, columns, rows)
        assert len(lines) == rows and max(map(width, lines)) <= columns
        assert lines[-1].startswith("1 This")
    assert not layout.view.faults


@pytest.mark.parametrize(
    ("name", "lang", "players"),
    [("official", None, 8), ("official", "ja", 4), ("snakes_and_ladders", None, 6), ("stock_street", "ja", 4)],
)
def test_shipped_games_fit_any_screen_with_everyone_in_the_standings(name, lang, players):
    layout = table(loading.load(loading.Recipe(name), lang=lang), 12, players)
    assert_fits(layout)
    text = "\n".join(drawn(layout))
    assert all(f"{player[0]} {player}" in text for player in layout.view.naming.players)


@pytest.mark.parametrize("squares", [0, 1, 2, 3, 5, 12, 39, 41, 50, 53, 120, 1024])
def test_any_number_of_squares(squares):
    layout = table(ring(squares), players=16 if squares % 2 else 2)
    assert_fits(layout)
    whole = "\n".join(map(bare, layout.whole(100, 24)))
    assert all(whole.count(f"q{number}x") == 1 for number in range(1, squares))


def test_the_board_is_a_clockwise_ring():
    lines = drawn(table(ring(12, view="view: {standings: {nothing: ''}}")))
    rows = [[word for word in line.split() if word.startswith("q")] for line in lines]
    assert [row for row in rows if row] == [
        ["q0x", "q1x", "q2x", "q3x"],
        ["q11x", "q4x"],
        ["q10x", "q5x"],
        ["q9x", "q8x", "q7x", "q6x"],
    ]


def test_tokens_owners_buildings_mortgages_and_stock_are_shown():
    loaded = load_text(
        """
extends: official
remove: [rules.choose_seats]
rules:
  prime:
    on: setup
    do:
      - s.owner = current for s in members(brown) + set(reading)
      - transfer 2 houses from bank to s for s in members(brown)
      - reading.mortgaged = true
      - current.at = baltic
"""
    )
    lines = drawn(table(loaded))

    def above(name):
        return lines[1][lines[2].index(name) :][:6].split()

    assert (above("GO"), above("Baltic"), above("Readin")) == (["BCD"], ["a2h", "A"], ["a~"])
    assert any("Houses: 28" in line for line in lines)


def test_more_room_gives_longer_names():
    layout = table(loading.load(loading.Recipe("official")))
    assert "Kentucky" not in "".join(drawn(layout)) and "Kentucky" in "".join(drawn(layout, 120, 39))


def test_a_mistake_in_the_view_is_a_warning_and_the_game_goes_on(tmp_path):
    (tmp_path / "r.yaml").write_text("extends: official\nview: {standings: {odd: '{1 / player.doubles}'}}\n")
    result = invoke("play", tmp_path / "r.yaml", "--seed", 1, "--max-turns", 2)
    assert result.exit_code == 0 and result.stdout.endswith("?\n")
    assert result.stderr.startswith("warning[") and "r.yaml:2:" in result.stderr


def test_each_player_has_a_letter_of_their_own():
    assert initials(["ann", "Amy", "花子", "Bob", "太郎"]) == ["A", "M", "花", "B", "太"]
    assert initials(["花子", "花代", "さくら"]) == ["花", "代", "さ"]


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("name", ["official", "uk", "stock_street"])
def test_no_short_name_could_be_that_of_another_square(name, lang):
    view = table(loading.load(loading.Recipe(name), lang=lang)).view
    names = tuple(view.name("square", square) for square in view.squares)
    for room, rows in [(6, 1), (11, 1), (6, 2), (9, 2)]:
        found = labels(names, room, rows)
        shown = {each: fold("".join(lines)) for each, lines in found.items()}
        assert len(set(shown.values())) == len(shown) and all(
            width(line) <= room for each in found.values() for line in each
        )
        cut_short = {each: label for each, label in shown.items() if label != fold(each)}
        assert not [(a, b) for a, label in cut_short.items() for b in names if a != b and fold(b).startswith(label)]


def test_wrapping_counts_cells_and_keeps_punctuation_with_its_word():
    assert list(map(bare, wrap(styled("あいうえお。かき"), 10))) == ["あいうえ", "お。かき"]
    assert list(map(bare, wrap([("pay ", ""), ("Ann", "1"), (".", "")], 7))) == ["pay ", "Ann."]


def test_every_phrase_has_japanese_with_the_same_holes():
    from string import Formatter

    for english, japanese in Say.known.values():
        holes = [{name for _, name, _, _ in Formatter().parse(text) if name} for text in (english, japanese)]
        assert holes[0] == holes[1], english
