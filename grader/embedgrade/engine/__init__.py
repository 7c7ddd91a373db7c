"""Grade submissions: load, run in a worker, judge. It knows no exercise by name."""
