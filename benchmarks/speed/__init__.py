"""How fast embedgrade is, beside nbgrader and pytest. Run `python -m benchmarks.speed`."""
