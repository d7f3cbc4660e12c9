extends: official
params:
  salary: sum(1 .. 10000000000)  # error: limit "1,000,000"
