"""Files from the browser. They are kept on disk, by server/uploads.py."""

from collections.abc import Callable

import streamlit as st

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.files.archives import Stored
from embeddings.files.documents import read_lines
from embeddings.server import upload_routes, uploads
from embeddings.server.lifespan import sweep_uploads
from embeddings.server.upload_routes import Terms
from embeddings.server.uploads import Slot, expiry_notice
from embeddings.ui import address, components, markup, show, shown, visitor
from embeddings.ui.help import help_for


def slot(label: str, page: str | None = None) -> Slot:
    """Where this visitor's files for one uploader are."""
    return Slot(visitor.identity(), f"{address.page() if page is None else page} {label}")


def files(
    label: str,
    *,
    accept_multiple_files: bool = False,
    max_upload_size: int | None = None,
    on_change: Callable[[], None] = address.put,
    on_empty: Callable[[], None] = address.put,
) -> list[Stored]:
    """A place to drop files, and what it holds. The size is in MB.

    They stay until they are replaced or removed. If they have expired, the page says so and waits.
    """
    place = slot(label)
    server_most: int = st.get_option("server.maxUploadSize")
    most = min(max_upload_size or server_most, server_most) * limits.MB
    terms = Terms(place, most, limits.UPLOAD_FILES if accept_multiple_files else 1)
    entries = place.entries()
    about = {
        "label": label,
        "hint": help_for(address.page(), label) or "",
        "terms": f"Up to {most // limits.MB}\N{NO-BREAK SPACE}MB; "
        f"kept for {limits.UPLOAD_DAYS} days after last use.",
        "ticket": upload_routes.ticket_for(terms),
        "several": accept_multiple_files,
        "files": [[each.name, limits.size(each.size), _id(each)] for each in entries],
    }
    event = components.script("uploader", "show", f"upload {label}", about, on_change)
    if isinstance(unwanted := event.get("remove"), list):
        discard(place, [each for each in entries if _id(each) in unwanted])
        if not place.entries():
            on_empty()
        address.redraw()
    if expired := [each for each in entries if each.is_expired]:
        raise InputError(expiry_notice(expired))
    shown.run().uploads += [each.name for each in entries]
    return [place.source(each) for each in entries]


def _id(entry: uploads.Entry) -> str:
    return f"{entry.batch}-{entry.number}"


def discard(place: Slot, entries: list[uploads.Entry]) -> None:
    """Let go of files that have served their purpose."""
    place.remove(entries)
    sweep_uploads(place.visitor)


def empty(label: str) -> None:
    discard(slot(label), slot(label).entries())


def small_file(label: str) -> Stored | None:
    return next(iter(files(label, max_upload_size=limits.SMALL_UPLOAD_MB)), None)


def folded(label: str) -> Stored | None:
    """The same, behind a button. Beside that is the name of the file in use."""
    with st.popover("Your own file", icon=":material/upload:"):
        file = small_file(label)
    if file:
        markup.caption("Using your ", markup.word(file.name), ".")
    return file


def into_address(label: str, name: str, tidy: Callable[[str], str]) -> None:
    """An upload that fills a text box, so that a link holds what the file held."""
    with show.errors():
        if file := small_file(label):
            text = tidy(read_lines(file))
            empty(label)
            address.follow(address.link(None, **{name: text}))
