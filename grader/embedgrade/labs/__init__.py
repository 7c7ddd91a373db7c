"""Labs: a learner's own functions at work on real data, with a page of pictures to show for it."""
