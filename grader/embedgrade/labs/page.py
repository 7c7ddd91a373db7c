"""A lab's page: sections of prose, pictures and tables."""

from dataclasses import dataclass
from importlib.resources import files

from markupsafe import Markup

from embedgrade.labs.catalogue import Lab
from embedgrade.reports.rendering import templates


@dataclass(frozen=True)
class Picture:
    title: str
    svg: Markup


@dataclass(frozen=True)
class Cell:
    text: str
    tone: str  # a class of the page's style: "best", "right" or "wrong"


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str | Cell]]


Block = str | Table | list[Picture]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]


@dataclass(frozen=True)
class Page:
    setting: str
    sections: list[Section]


def marked(scores: list[float], form: str) -> list[Cell]:
    """Scores to compare, with the highest marked."""
    return [Cell(f"{score:{form}}", "best" * (score == max(scores) > 0)) for score in scores]


def render(lab: Lab, page: Page, failing: list[str], cuts: list[str], command: str) -> str:
    template = templates.from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    return template.render(lab=lab, page=page, failing=failing, cuts=cuts, command=command)
