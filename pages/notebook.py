"""Notebook: lessons, and the views that you have pinned."""

from embeddings.ui import frame

frame.heading("Notebook", "Lessons, and the views that you have pinned.")
