"""A small sample class, graded to show what the product does."""
