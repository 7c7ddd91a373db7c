"""From a learner's files to the statements worth running. Nothing here runs them."""
