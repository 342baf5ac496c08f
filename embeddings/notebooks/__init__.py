"""A notebook is a list of steps, and a step is a view with some words."""
