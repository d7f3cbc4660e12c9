extends: official
state:
  game: {visits: int}
formulas:
  busy: game.visits > 3
rules:
  count_visit:
    on: lands
    when: square == go
    do: game.visits += 1
  direct:
    on: lands
    when: game.visits == 3  # warning: stale-when "`before: count_visit`"
  through_a_formula:
    on: lands
    when: busy  # warning: stale-when
  placed_first:
    on: lands
    before: count_visit
    when: game.visits == 3
  on_another_square:
    on: lands
    when: square == jail and game.visits == 3
  on_another_event:
    on: passes_go
    when: game.visits == 3
  age_deeds:
    on: round_ended
    do:
      - for: s in squares
        do: s.traded_for += 1
  in_a_loop:
    on: round_ended
    when: any(s.traded_for > 5 for s in squares)  # warning: stale-when
  after_an_inherited_rule:
    on: threw
    when: player.doubles == 2  # warning: stale-when "doubles_throw_again"
  before_an_inherited_rule:
    on: lands
    before: charge_rent
    do: square.mortgaged = false  # warning: stale-when "`instead_of: charge_rent`"
