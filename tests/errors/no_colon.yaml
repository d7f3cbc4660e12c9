extends: official
params:
  salary: 400
  bail = 100  # error: yaml-colon "in place of `=`"
