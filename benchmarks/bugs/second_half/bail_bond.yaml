# no-default: a prisoner with under $20 after three doubles must pledge a deed, and may have none free.
extends: official
decisions:
  bond:
    ask: Pledge a deed for your bond.
    default: pledge(s) for s in deeds(player)
actions:
  pledge:
    during: bond
    args: {deed: deeds(player)}
    require:
      free: not deed.mortgaged and not built_on(deed.group)
    do: deed.mortgaged = true
rules:
  ask_bond:
    on: arrested
    when: player.cash < 20 and player.doubles == 3 and count(deeds(player)) > 0
    do: ask player bond
scenarios:
  the bug is real:
    given: [baltic.owner = ann, baltic.mortgaged = true, transfer 1490 cash from ann to bank, ann.at = oriental]
    steps: [roll 2 2, roll 5 5, roll 1 1]
    expect: true
