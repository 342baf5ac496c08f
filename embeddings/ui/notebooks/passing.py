"""What the strip and Pin, drawn before a page, leave for the moment when it has run."""

from dataclasses import dataclass

from streamlit.delta_generator import DeltaGenerator

from embeddings.notebooks.steps import Notebook, Step
from embeddings.ui import state
from embeddings.ui.state import Key


@dataclass
class Run:
    followed: tuple[Notebook, Step] | None = None
    pins_answer: bool = False
    under_strip: DeltaGenerator | None = None  # where to say why that could not be done
    open_panel: DeltaGenerator | None = None


def begin() -> Run:
    state.put(Key.NOTEBOOK, run := Run())
    return run


def current() -> Run:
    return state.kept(Key.NOTEBOOK, Run)


def end() -> Run:
    run: Run = state.take(Key.NOTEBOOK) or Run()
    return run
