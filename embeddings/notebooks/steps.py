"""Notebooks and their steps, as they are kept on disk and in a downloaded file.

The types carry the limits, so that msgspec refuses what breaks one as it reads.
"""

import re
import secrets
from collections.abc import Collection
from typing import Annotated
from urllib.parse import parse_qsl, urlencode

from msgspec import Meta, Struct, field

from embeddings.core import limits
from embeddings.core.errors import InputError, counted, quoted

ID = re.compile(r"[a-z0-9-]{1,40}")
Id = Annotated[str, Meta(pattern=rf"\A{ID.pattern}\Z")]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Title = Annotated[str, Meta(max_length=limits.NOTEBOOK_TITLE)]
Text = Annotated[str, Meta(max_length=limits.NOTEBOOK_TEXT)]
# A page's name and its parameters. With no colon or slash before them, it cannot leave the app.
View = Annotated[str, Meta(pattern=r"\A[a-z-]*(\?[!-~]*)?\Z", max_length=limits.NOTEBOOK_ADDRESS)]


def new_id() -> str:
    return secrets.token_hex(8)


class Step(Struct, kw_only=True, omit_defaults=True):
    """`pin` names what was on screen at the view, and `finding` what was pinned as the answer."""

    id: Id
    view: View
    title: Title = ""
    words: Text = ""
    question: Text = ""
    minutes: Annotated[int, Meta(ge=0, le=limits.STEP_MINUTES)] = 0
    pin: Digest | None = None
    answer: Text = ""
    finding: Digest | None = None
    earlier_question: Text = ""  # what was answered, if the question has been rewritten since

    @property
    def question_answered(self) -> str:
        return self.earlier_question or self.question

    @property
    def is_answered(self) -> bool:
        return bool(self.answer.strip() or self.finding)

    @property
    def picture(self) -> str | None:
        """The pin to show for this step."""
        return self.finding or self.pin


class Notebook(Struct, kw_only=True, omit_defaults=True):
    """With a `lesson`, this is someone's copy of that lesson, in which only answers are theirs."""

    id: Id = field(default_factory=new_id)
    title: Title
    about: Text = ""
    steps: Annotated[list[Step], Meta(max_length=limits.NOTEBOOK_STEPS)] = field(
        default_factory=list
    )
    lesson: Id | None = None
    author: Title = ""
    place: int = 0  # the step that was last followed
    revision: int = 0  # how often it has been saved
    saved: float = 0  # and when, in seconds since 1970

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    @property
    def questions(self) -> list[Step]:
        return [step for step in self.steps if step.question.strip()]

    @property
    def pins(self) -> set[str]:
        return {digest for step in self.steps for digest in (step.pin, step.finding) if digest}

    @property
    def length(self) -> str:
        """How long it is, in words."""
        counts = {"minute": self.minutes, "step": len(self.steps), "question": len(self.questions)}
        return " · ".join(counted(count, what) for what, count in counts.items() if count)

    def index_of(self, step_id: str) -> int:
        for index, step in enumerate(self.steps):
            if step.id == step_id:
                return index
        raise GoneError("That step is no longer in the notebook.")

    def step(self, step_id: str) -> Step:
        return self.steps[self.index_of(step_id)]


class GoneError(InputError):
    """A notebook or step that was asked for has been deleted, or never was."""


def join_view(page: str, parameters: dict[str, str]) -> str:
    return f"{page}?{urlencode(parameters)}" if parameters else page


def split_view(view: str) -> tuple[str, dict[str, str]]:
    """A view's page and parameters.

    >>> split_view("neighbours?q=new+york")
    ('neighbours', {'q': 'new york'})
    """
    page, _, query = view.partition("?")
    return page, dict(parse_qsl(query, keep_blank_values=True))


def check_pages(notebook: Notebook, pages: Collection[str]) -> None:
    """Refuse a notebook with a step that leads to no page."""
    for number, step in enumerate(notebook.steps, 1):
        page, _ = split_view(step.view)
        if page not in pages:
            raise InputError(
                f"Step {number} leads to a page called {quoted([page])}, which Wordscope lacks. "
                "Copy a view's link from its Share button."
            )
