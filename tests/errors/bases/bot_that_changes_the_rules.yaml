# Loaded with `--bot` in tests/source/test_bot_files.py.
extends: official
board:
  boardwalk: {price: 1}  # error: bot-file
