# no-default: whoever holds nine hotels must give one up at GO, which cannot be done while the bank lacks houses.
extends: official
decisions:
  downsizing:
    ask: Give up a hotel.
    default: downsize(s) for s in deeds(player)
actions:
  downsize:
    during: downsizing
    args: {site: deeds(player)}
    require:
      has_hotel: site.hotels > 0
      in_stock: bank.houses >= houses_per_hotel
    do: [cleared(site), transfer houses_per_hotel houses from bank to site]
rules:
  zoning:
    on: passes_go
    when: sum(s.hotels for s in deeds(player)) >= 9
    do: ask player downsizing
scenarios:
  the bug is real:
    given:
      - s.owner = ann for s in members(light_blue) + members(pink) + members(orange)
      - transfer 1 hotels from bank to s for s in members(light_blue) + members(pink) + members(orange)
      - s.owner = bob for s in members(red) + members(yellow) + members(dark_blue)
      - transfer 4 houses from bank to s for s in members(red) + members(yellow) + members(dark_blue)
      - ann.at = park_place
    steps: roll 1 2
    expect: true
