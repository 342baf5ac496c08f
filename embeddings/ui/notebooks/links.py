"""Addresses that lead to a step's view, or to the Notebook page."""

from urllib.parse import urlencode

from embeddings.notebooks.steps import split_view
from embeddings.server import views
from embeddings.ui import address

NOTEBOOK_PAGE = "notebook"


def to_view(view: str) -> str:
    """A view that names no model is shown with the one in use."""
    return _to(*split_view(view))


def to_notebook(notebook_id: str) -> str:
    return _to(NOTEBOOK_PAGE, {"book": notebook_id})


def to_lesson(lesson_id: str) -> str:
    return _to(NOTEBOOK_PAGE, {"lesson": lesson_id})


def _to(page: str, parameters: dict[str, str]) -> str:
    model = {"model": address.get("model")} if address.get("model") else {}
    return f"./{page}?{urlencode(views.shortened(model | parameters))}"
