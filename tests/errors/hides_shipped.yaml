# The name that the base extends finds bases/rising_bail, and not the house rule that ships.
extends: bases/names_a_shipped_rule
