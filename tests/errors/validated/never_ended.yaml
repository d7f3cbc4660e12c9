players: 2  # warning: never-ended
