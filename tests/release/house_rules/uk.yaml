name: London edition
about: The official rules on the London board, in pounds.
extends: official

resources:
  cash: {show: "£{}"}

tables:
  groups:
    rows:
      railroads: {name: Stations}

# The ids stay those of the US board, so that every house rule stacks on this one.
board:
  mediterranean: {name: Old Kent Road}
  baltic: {name: Whitechapel Road}
  reading: {name: King's Cross Station}
  oriental: {name: "The Angel, Islington"}
  vermont: {name: Euston Road}
  connecticut: {name: Pentonville Road}
  st_charles: {name: Pall Mall}
  states: {name: Whitehall}
  virginia: {name: Northumberland Avenue}
  pennsylvania_rr: {name: Marylebone Station}
  st_james: {name: Bow Street}
  tennessee: {name: Marlborough Street}
  new_york: {name: Vine Street}
  kentucky: {name: Strand}
  indiana: {name: Fleet Street}
  illinois: {name: Trafalgar Square}
  b_and_o: {name: Fenchurch Street Station}
  atlantic: {name: Leicester Square}
  ventnor: {name: Coventry Street}
  marvin_gardens: {name: Piccadilly}
  pacific: {name: Regent Street}
  north_carolina: {name: Oxford Street}
  pennsylvania: {name: Bond Street}
  short_line: {name: Liverpool Street Station}
  park_place: {name: Park Lane}
  luxury_tax: {name: Super Tax}
  boardwalk: {name: Mayfair}

decks:
  chance:
    cards:
      to_railroad: {name: Travel to the next station. Its owner charges double.}
      to_railroad_again: {name: Travel to the next station. Its owner charges double.}

scenarios:
  Mayfair costs £400:
    given: ann.at = park_place - 1
    steps: [roll 1 2, ann buy]
    expect: [boardwalk.owner == ann, ann.cash == 1100]
