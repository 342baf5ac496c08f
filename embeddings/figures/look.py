"""The look that every figure shares: its colours, and a Plotly template."""

# After Okabe and Ito, and Paul Tol: told apart with any colour vision, on light or dark.
BLUE, ORANGE, GREEN, PINK, GREY = "#2a7fc9", "#e06a10", "#0f9d76", "#cc6fa8", "#8a919c"
PALETTE = [BLUE, ORANGE, GREEN, PINK, "#d9a800", "#5cc0ee", "#7a5fd0", "#a33a4e", "#8a8f2a", GREY]
FAINT = "rgba(138, 145, 156, 0.22)"
# Heat maps stop short of full strength, so that numbers can be read on them in either theme.
DIVERGING = [
    [0, "rgba(224, 106, 16, 0.7)"],
    [0.5, "rgba(138, 145, 156, 0.06)"],
    [1, "rgba(42, 127, 201, 0.7)"],
]
RISING = [[0, "rgba(42, 127, 201, 0.05)"], DIVERGING[-1]]
_AXIS = {
    "gridcolor": FAINT,
    "zerolinecolor": GREY,
    "automargin": True,
    "ticks": "",
    "ticklabelstandoff": 4,
    "title": {"standoff": 8},
}
TEMPLATE = {
    "layout": {
        "colorway": PALETTE,
        "font": {"size": 14},
        "paper_bgcolor": "rgba(0, 0, 0, 0)",
        "plot_bgcolor": "rgba(0, 0, 0, 0)",
        "margin": {"l": 8, "r": 8, "t": 34, "b": 8},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 0,
            "yref": "container",
            "yanchor": "bottom",
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "hoverlabel": {"bgcolor": "#1c2129", "font": {"color": "#ffffff"}},
        "dragmode": False,
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


def colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]
