"""A notebook is a list of steps, and a step is a view with some words.

That one idea serves as lesson, slides, worksheet and research log.
"""
