# --games 3
extends: official
remove: tables.tokens.rows.cat  # error: no-default
