# --games 15
extends: official
remove:
  - metrics.trades
  - actions.unmortgage.require.affordable  # error: not-enough
