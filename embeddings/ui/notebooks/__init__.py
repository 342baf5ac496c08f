"""Notebooks on the screen: Pin and the lesson strip on every page, and the Notebook page."""
