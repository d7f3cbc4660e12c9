"""Well-typed expressions and programs, drawn at random, and what a small reference says that they mean."""
