"""The typed IR and the state layout: frozen data, which every later stage reads."""
