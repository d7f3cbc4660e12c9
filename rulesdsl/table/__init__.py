"""A game with seats: who is asked what, what each may see, the journal and saving. It prompts and draws nothing."""
