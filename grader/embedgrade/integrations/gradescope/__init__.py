"""A Gradescope autograder: `build` writes the zip, and `run` is what the zip runs."""
