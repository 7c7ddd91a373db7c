"""The course inside other tools: handouts, Jupyter, nbgrader and Gradescope."""
