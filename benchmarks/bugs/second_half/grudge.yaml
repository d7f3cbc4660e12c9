# none: the 60th rent paid to one landlord sets off a revenge on their dearest hotel, and they may have none.
extends: official
state: {player: {grudge: int by player}}
rules:
  resent:
    on: charged_rent
    before: collect_rent
    do:
      - player.grudge[square.owner] += 1
      - if: player.grudge[square.owner] == 60
        do: awarded(player, first(s for s in deeds(square.owner) if s.hotels > 0 by -s.price).price)
scenarios:
  the bug is real:
    given: [baltic.owner = bob, "ann.grudge[bob] = 59"]
    steps: roll 1 2
    expect: true
