extends: official
remove: state.square  # error: removed-in-use
