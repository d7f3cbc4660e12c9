extends: [bases/generous, bases/mean]
