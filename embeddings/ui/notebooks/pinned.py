"""A pin, shown again."""

from embeddings.notebooks import web_page
from embeddings.notebooks.pins import Pin
from embeddings.server import routes
from embeddings.ui import components
from embeddings.ui.markup import Html


def figures(key: str, pin: Pin) -> None:
    for number, block in enumerate(pin.figures):
        if block.cloud:
            routes.publish(block.figure["layout"]["meta"]["cloud"]["digest"], block.cloud)
        components.plot(f"{block.name} {key} {number}", block.figure)


def details(key: str, pin: Pin, *, names_model: bool = True) -> None:
    """Its sentences, numbers and tables."""
    template = web_page.templates().get_template("details.html")
    components.themed(f"details {key}", Html(template.render(pin=pin, names_model=names_model)))
