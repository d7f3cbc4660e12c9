extends: official
params:
　salary: 400  # error: indentation "full-width space"
