# none: a holder of both pardons gives one to the first prisoner among the others, and forgets that there may be none.
extends: official
rules:
  share_pardons:
    on: lands
    when: square == jail and count(pardons(player)) == 2 and player.doubles == 2
    do:
      - let prisoner = first(p for p in others(player) if p.jailed)
      - first(pardons(player)).holder = prisoner
      - prisoner.jail_misses = 0
scenarios:
  the bug is real:
    given: [chance_pardon.holder = ann, chest_pardon.holder = ann]
    steps: [roll 3 3, roll 2 2]
    expect: true
