"""Results as HTML: a learner's feedback, a notebook's self-check and the class page."""
