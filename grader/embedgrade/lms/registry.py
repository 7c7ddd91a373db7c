"""The one list of LMSs. The most distinctive file names come first."""

from embedgrade.lms import blackboard, brightspace, canvas, gradescope, moodle, nbgrader

FORMATS = [
    gradescope.FORMAT,
    moodle.FORMAT,
    blackboard.FORMAT,
    brightspace.FORMAT,
    canvas.FORMAT,
    nbgrader.FORMAT,
]
