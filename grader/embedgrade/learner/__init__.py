"""What a learner does in a workspace: start, check, ask for hints, submit."""
