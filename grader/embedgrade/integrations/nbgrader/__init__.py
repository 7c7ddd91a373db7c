"""The course as an nbgrader assignment, graded by `grade` or by nbgrader's own autograde."""
