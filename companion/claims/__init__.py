"""How claims and their results are chosen and shown."""
