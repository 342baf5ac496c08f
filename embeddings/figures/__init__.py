"""Findings to Plotly figures.

A figure is Plotly's own JSON as a plain dict: `plotly.graph_objects.Figure(figure)` accepts it,
but building one that way takes longer than everything else on a page. `layout.meta` and each
trace's `meta` tell ui/static/plot.js what Plotly has no word for, such as labels that must not
overlap.
"""
