# --games 1
extends: official
view:
  details:
    yield: {show: "{100 / square.price}"}  # error: division-by-zero
