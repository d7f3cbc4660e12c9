extends: bases/faulty
params:
  bail: tip + tpi  # error: unknown-name "did you mean `tip`"
