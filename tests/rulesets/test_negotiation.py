"""People may deal in any order, and as often as they like."""

import pytest

from rulesdsl.engine.records import Move
from rulesdsl.loading import Recipe, load
from rulesdsl.table.saves import Setup
from rulesdsl.table.seating import Seat
from rulesdsl.table.table import Table

# A turn is only its window, Kim sits first, and each has a deed.
RULES = """
extends: bank_loans
remove: [rules.choose_seats, rules.choose_tokens, rules.take_turn]
rules:
  deal: {on: setup, do: [baltic.owner = current, boardwalk.owner = first(others(current))]}
"""
KIM, LOU = 0, 1


@pytest.fixture(scope="module")
def compiled():
    return load(Recipe("window.yaml", text=RULES)).compiled


@pytest.fixture
def table(compiled):
    table = Table(compiled, Setup(compiled.stack, (Seat("Kim", "trader", True), Seat("Lou", "trader", True)), 1), None)
    table.start()
    table.play_on()
    return table


def play(table, seat, action, **args):
    table.submit(seat, Move(action, args))
    table.advance()


def test_a_person_has_no_limit_on_offers(table):
    for price in range(100, 110):
        play(table, KIM, "offer", partner="Lou", give=["baltic"], take_cash=price)
        play(table, LOU, "reject")
    assert table.view(KIM)["asked"]


@pytest.mark.parametrize(("action", "args"), [("mortgage", {"deed": "boardwalk"}), ("borrow", {"sum_borrowed": 5})])
def test_whoever_has_passed_may_answer_a_later_move(table, action, args):
    play(table, KIM, "done")
    play(table, LOU, action, **args)
    play(table, LOU, "done")
    play(table, KIM, "done")
    play(table, LOU, "done")
    assert table.waiting is None
