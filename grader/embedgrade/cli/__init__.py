"""The `embedgrade` command."""

from embedgrade.cli import authoring, demo, grade, gradescope, lab, learner, nbgrader, release
from embedgrade.cli.run import make_app, run

app = make_app()
app.command(rich_help_panel="Try it")(demo.demo)
for command in (learner.start, learner.check, learner.hint, lab.lab, learner.submit):
    app.command(rich_help_panel="For learners")(command)
app.command(rich_help_panel="For instructors")(grade.grade)
app.command(rich_help_panel="For instructors")(release.release)
app.command(rich_help_panel="For instructors")(gradescope.gradescope)
app.command(rich_help_panel="For instructors")(nbgrader.nbgrader)
app.command(rich_help_panel="For authors")(authoring.new)
app.command(rich_help_panel="For authors")(authoring.prove)


def main() -> None:
    run(app)
