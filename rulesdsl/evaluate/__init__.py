"""Pure expressions as closures. Constants at load and rules in play share this one definition of their meaning."""
