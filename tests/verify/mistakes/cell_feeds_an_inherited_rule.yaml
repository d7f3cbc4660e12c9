# --games 1
extends: official
board:
  luxury_tax: {tax: 75}
  income_tax: {tax: -200}  # error: negative-transfer
