# --games 1
extends: official
formulas:
  street_rent(square): base - 500  # error: negative-transfer
