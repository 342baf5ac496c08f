"""What each control says when its ? is pointed at: what changes when you move it.

The texts are beside this file, by label, in PAGE.toml or PAGE.PANEL.toml. A control that several
pages share has its text in shared.toml or shared.PANEL.toml.
"""

import tomllib
from functools import cache
from pathlib import Path


def help_for(page: str, label: str) -> str | None:
    return _texts(page).get(label) or _texts("shared").get(label)


@cache
def _texts(page: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    for path in Path(__file__).parent.glob(f"{page}.*toml"):
        texts |= tomllib.loads(path.read_text("utf-8"))
    return texts
