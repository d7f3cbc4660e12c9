extends: official
params:
  salary: 100  # error: conflict "generous.yaml"
