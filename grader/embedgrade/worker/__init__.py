"""The process that runs a learner's code. It answers calls and never sees what is expected."""
