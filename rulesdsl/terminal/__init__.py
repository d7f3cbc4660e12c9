"""The board, prompts and log that players see."""
