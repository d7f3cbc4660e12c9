# division-by-zero: rent on a hotel is shared out over the tenant's laps, and a tenant may have made none.
extends: official
state: {player: {laps: int}}
formulas:
  street_rent(square):
    - base - base / current.laps / 10 if square.hotels > 0
    - base
rules:
  lap: {on: passes_go, do: player.laps += 1}
scenarios:
  the bug is real:
    given: [s.owner = bob for s in members(brown), transfer 1 hotels from bank to s for s in members(brown)]
    steps: roll 1 2
    expect: true
