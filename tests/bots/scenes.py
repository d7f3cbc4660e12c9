"""Positions in which no dice are thrown, to see what a bot does in them."""

from functools import cache

from rulesdsl import Game, Move, load

NAMES = ("ann", "bob", "cy", "di")
GROUPS = {
    "brown": ("mediterranean", "baltic"),
    "light_blue": ("oriental", "vermont", "connecticut"),
    "pink": ("st_charles", "states", "virginia"),
    "orange": ("st_james", "tennessee", "new_york"),
    "red": ("kentucky", "indiana", "illinois"),
    "yellow": ("atlantic", "ventnor", "marvin_gardens"),
    "green": ("pacific", "north_carolina", "pennsylvania"),
    "dark_blue": ("park_place", "boardwalk"),
}
# Ann lands where the scene says and is billed what it says. Then everyone may deal, as after any turn.
_STAGE = """
extends: official
state: {game: {stop: square, bill: int}}
rules:
  take_turn:
    do:
      - ask player leave_jail if player.jailed
      - lands(player, game.stop) if game.stop != none
      - fined(player, game.bill) if game.bill > 0
"""


@cache
def _staged(layers):
    return load(text=_STAGE, layers=layers)


def scene(bots, cash, *, layers=(), mortgaged=(), houses=None, stop=None, bill=0, players=None, **deeds):
    """One turn of Ann's. `cash` is in seat order, and each player's deeds are given under their name."""
    squares = {deed: {"owner": name} for name, held in deeds.items() for deed in held}
    for deed in mortgaged:
        squares[deed]["mortgaged"] = True
    for group, number in (houses or {}).items():
        for deed in GROUPS[group]:
            squares[deed].update({"hotels": 1} if number == 5 else {"houses": number})
    seats = {name: {"cash": amount, **(players or {}).get(name, {})} for name, amount in zip(NAMES, cash, strict=True)}
    start = {"state": {"game": {"bill": bill, **({"stop": stop} if stop else {})}, "player": seats, "square": squares}}
    return Game(
        _staged(tuple(map(str, layers))),
        NAMES,
        bots=[bots] * 4 if isinstance(bots, str) else bots,
        seed=1,
        start=start,
        max_turns=1,
    )


def play_out(game):
    """Let the bots finish the turn. Gives each move made, with its player."""
    moves = []
    while request := game.request:
        moves.append((request.player, game.suggest()))
        game.apply(moves[-1][1])
    return moves


def actions(moves, player):
    return [move.action for who, move in moves if who == player and move.action != "done"]


def accepts(game, **terms):
    """Whether Bob's bot takes this offer of Ann's."""
    twin = game.clone()
    twin.apply(Move("offer", {"partner": "bob", **terms}))
    return twin.suggest().action == "accept"


def houses_on(game, group):
    return [game.value(f"level({deed})") for deed in GROUPS[group]]
