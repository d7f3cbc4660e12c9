"""Expression, statement and template text to an AST."""
