"""One module of checks and mistakes per exercise."""
