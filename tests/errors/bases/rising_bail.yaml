extends: official  # warning: hides-shipped "not the ruleset of that name that ships"
