import pytest

GAME = """\
name: Little game
about: Walk and be paid.
players: 2 .. 4
params:
  wage: 10
  bonus: wage * 2
resources:
  cash: {supply: unlimited, show: "${}"}
columns:
  square: {price: int}
board:
  home: {name: Home}
  shop: {name: Shop, price: bonus}
  park: {name: Park}
decks:
  luck:
    cards:
      gift: {name: A gift, do: "paid(player, 5)"}
state:
  player:
    at: {type: square, initial: home}
formulas:
  pay(player): wage
events:
  lands(player, square): "{player} lands on {square}."
  paid(player, int amount): "{player} is paid {amount as cash}."
rules:
  walk:
    on: turn
    do: lands(player, player.at + sum(roll(1, 2)))
  move:
    on: lands
    do: player.at = square
  wages:
    on: lands
    when: square == home
    do: paid(player, pay(player))
  browse:
    on: lands
    when: square == shop
    do: ask player shopping(square)
  pay_out:
    on: paid
    do: transfer amount cash from bank to player
decisions:
  shopping(square): {ask: Buy a ticket., default: leave}
actions:
  leave: {during: shopping}
  ticket:
    during: shopping
    require:
      affordable: player.cash >= square.price
    do: draw player from luck
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder that holds `game.yaml`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.yaml").write_text(GAME)
    return tmp_path
