format: 2  # error: format
wonders: {}
