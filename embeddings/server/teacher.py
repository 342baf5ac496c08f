"""The teacher: whoever has opened the secret link that the server prints at its start.

The secret and the teacher's settings are in the data folder, so that both outlast a restart.
"""

import secrets
from contextlib import suppress
from pathlib import Path

from embeddings.core import limits
from embeddings.core.caching import cached
from embeddings.core.errors import InputError
from embeddings.library import staging

PARAMETER = "teacher"


def secret() -> str:
    return _secret(staging.home() / "teacher.secret")


@cached(1)
def _secret(path: Path) -> str:
    with suppress(OSError):
        if kept := path.read_text().strip():
            return kept
    fresh = secrets.token_urlsafe(32)
    with suppress(OSError):  # in a read-only library, it lasts until the server stops
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(fresh)
    return fresh


def is_secret(given: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret().encode())


def training_minutes() -> int:
    """The longest run that a class may start."""
    with suppress(OSError, ValueError):
        return int((staging.home() / "training-minutes").read_text())
    return limits.TRAINING_MINUTES


def set_training_minutes(minutes: int) -> None:
    staging.write_whole(staging.home() / "training-minutes", str(minutes).encode())


def check_training_time(seconds: float) -> None:
    if seconds > 60 * (most := training_minutes()):
        raise InputError(
            f"This would take about {seconds / 60:,.0f} minutes, and a run on this server may take "
            f"{most:,}. Use fewer epochs or dimensions, or ask the teacher to raise the limit."
        )
