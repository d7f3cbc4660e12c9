# invariant: a deed that nobody bids for goes to a prisoner on their last try, who is then moved onto it.
extends: official
rules:
  squat:
    on: drew_no_bid
    when: square.price >= 350
    do:
      - for: p in players if p.jailed and p.jail_misses == 2 and square.owner == none
        do: [square.owner = p, p.at = square]
scenarios:
  the bug is real:
    given: [arrested(bob), bob.jail_misses = 2, ann.at = short_line]
    steps: roll 1 3
    expect: true
