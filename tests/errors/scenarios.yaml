extends: official
scenarios:
  silent:  # error: asserts-nothing
    steps: roll 1 2
  misspelt:
    steps: an buy  # error: unknown-name "did you mean `ann`"
    expect: ann.csah == 1  # error: unknown-name
