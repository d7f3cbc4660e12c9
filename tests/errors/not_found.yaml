extends:
  - oficial  # error: not-found "did you mean `official`"
  - bases/missing  # error: not-found
parms: {}  # error: unknown-key
