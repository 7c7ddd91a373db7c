"""Compare what a worker observed with what was expected, and explain it. No torch here."""
