"""The manual, served from the project's own Markdown files so that it opens with no network."""

import re
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from embeddings.notebooks.web_page import templates
from embeddings.server.hosting import app_script

PATH = "wordscope/manual"
FRONT_PAGE = f"{PATH}/README.md"
_EXAMPLE_SERVER = "http://localhost:8501/"
_PACKAGE = Path(__file__).parents[1]
_POLICY = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'"


def _files() -> dict[str, Path]:
    """All that is served, by the addresses that the pages' own links use."""
    places = [
        (app_script().parent, ["README.md", "CHANGELOG.md", "LICENSE", "docs/**/*.*"]),
        (_PACKAGE.parent, ["embeddings/lessons/*.py", "embeddings/data/**/*LICENSE"]),
    ]
    return {
        path.relative_to(root).as_posix(): path
        for root, patterns in places
        for pattern in patterns
        for path in root.glob(pattern)
    }


def render(text: str, name: str) -> str:
    """A page of the manual. Its links to an example server lead to this one."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    top = "../" * name.count("/")
    app = top + "../" * (PATH.count("/") + 1)
    tokens = markdown.parse(text.replace(f"]({_EXAMPLE_SERVER}", f"]({app}"))
    headings = [
        (token, tokens[at + 1].content)
        for at, token in enumerate(tokens)
        if token.type == "heading_open"
    ]
    for token, title in headings:
        token.attrSet("id", re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"))  # as on GitHub
    body = markdown.renderer.render(tokens, markdown.options, {})
    title = headings[0][1] if headings else name
    return templates().get_template("manual.html").render(title=title, body=body, top=top, app=app)


def _page(request: Request) -> Response:
    name = request.path_params["name"]
    path = _files().get(name)
    if path is None:
        return PlainTextResponse("The manual has no such page.", 404)
    if path.suffix != ".md":
        return FileResponse(path, media_type="image/png" if path.suffix == ".png" else "text/plain")
    page = render(path.read_text("utf-8"), name)
    return HTMLResponse(page, headers={"Content-Security-Policy": _POLICY})


ROUTES = [Route(f"/{{prefix:path}}{PATH}/{{name:path}}", _page)]
