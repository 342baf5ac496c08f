"""The pages, by their addresses. Each has one name, which the menu and Home both use."""

MENU = {
    "": {"home": "Home"},
    "Explore": {
        "map": "Map",
        "neighbours": "Neighbours",
        "analogies": "Analogies",
        "geometry": "Geometry",
    },
    "Build": {"train": "Train", "text": "Text", "models": "Models"},
    "Examine": {"evaluate": "Evaluate", "bias": "Bias", "compare": "Compare"},
    "Learn": {
        "one-hot": "One-hot",
        "counting": "Counting",
        "predicting": "Predicting",
        "context": "Context",
        "notebook": "Notebook",
    },
}
PAGES = {page: title for group in MENU.values() for page, title in group.items()}
