"""Graded PyTorch exercises on embeddings, with an autograder that names the mistake."""
