extends: official
params:
	salary: 400  # error: indentation "a tab"
