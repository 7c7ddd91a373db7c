"""Grading a class: from the download to the files that the instructor opens and uploads."""
