extends: ../cycle  # error: cycle
