"""A table at which people ask for the floor, primed with deeds and played with real dice."""

from functools import cache

from rulesdsl import Move
from rulesdsl.table.saves import Setup
from rulesdsl.table.seating import seats
from rulesdsl.table.table import Table
from tests.support import load_text

KIM, LOU, THIRD = range(3)
# Kim has the browns, the oranges and Boardwalk; the second player has the railroads and Park Place.
RULES = """
extends: official
remove: [rules.choose_seats, rules.choose_tokens]
rules:
  prime:
    on: setup
    do:
      - let kim = first(players)
      - s.owner = kim for s in members(brown) + members(orange) + set(boardwalk)
      - s.owner = first(others(kim)) for s in members(railroads) + set(park_place)
"""
loaded_once = cache(load_text)


def table_for(people=("Kim", "Lou"), players=2, rules=RULES, bots=(), seed=1, manual_dice=True):
    compiled = loaded_once(rules).compiled
    setup = Setup(compiled.stack, seats(compiled, people, bots, players), seed, manual_dice=manual_dice)
    table = Table(compiled, setup, on_request=True)
    table.start()
    table.play_on()
    return table


def make(table, seat, action, **args):
    table.submit(seat, Move(action, args))
    table.play_on()


def after_kims_turn(*args, **options):
    """She has thrown to Jail, just visiting, and the window is open."""
    table = table_for(*args, **options)
    make(table, KIM, "throw", dice=[4, 6])
    return table


def question(table):
    return table.view(table.waiting.pending.player)["question"]


def asked(table):
    found = question(table)
    return table.view(None)["waiting_for"], found.get("decision", found["kind"])


def square(table, id):
    return next(each for each in table.view(None)["squares"] if each["id"] == id)


def cash(table, name):
    player = next(each for each in table.view(None)["players"] if each["name"] == name)
    return int(player["standing"][0]["text"].lstrip("$").replace(",", ""))
