# division-by-zero: the standings show cash for each unmortgaged deed of whoever owns a dozen, and all may be mortgaged.
extends: official
view:
  standings:
    per_deed:
      name: Per deed
      show: "{if count(deeds(player)) >= 12 then player.cash / count(s for s in deeds(player) if not s.mortgaged) else 0}"
scenarios:
  the bug is real:
    given:
      - s.owner = ann for s in members(red) + members(yellow) + members(green) + members(pink)
      - s.mortgaged = true for s in deeds(ann)
    expect: true
