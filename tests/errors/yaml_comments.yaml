extends: official
params:
  salary: 400 #doubled
board:
  baltic:
    name: Pier #9  # error: yaml-comment
  states:
    name: We are #one  # warning: yaml-comment
  go:
    name: Start # where it begins
tables:
  groups:
    rows:
      brown:
        color: #955436  # error: yaml-comment
      red: {color: #ff0000, house_cost: 5}  # error: yaml-comment
