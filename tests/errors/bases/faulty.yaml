extends: official
params:
  tip: 5
  salary: 1.5  # error: bad-number
