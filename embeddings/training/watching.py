"""Following a run: its loss, a few words' neighbours as they change, and a replay afterwards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError
from embeddings.core.progress import report
from embeddings.space.history import Replay
from embeddings.space.planes import principal_axes
from embeddings.space.search import normalise, top_k

_FREQUENT = 3_000  # neighbours are sought among this many words, which bounds each snapshot
_FRAMES = 24
_NEIGHBOURS = 6


class Watcher:
    """An observer of training, which reports progress and keeps what the replay needs."""

    def __init__(self, words: list[str], watched: list[int], epochs: int) -> None:
        self.words, self.epochs = words, epochs
        self.rows = np.union1d(np.arange(min(len(words), _FREQUENT)), watched).astype(int)
        self.watched = np.searchsorted(self.rows, watched)
        self.losses: list[float] = []
        # Words move most at first, so early epochs get more of the frames.
        self.filmed = {0, *np.geomspace(1, epochs, _FRAMES).round().astype(int).tolist()}
        self.snapshots: dict[int, Floats] = {}

    def __call__(self, loss: float, vectors: Floats) -> None:
        epoch = len(self.losses)
        with np.errstate(all="ignore"):
            diverged = not np.isfinite(loss) or not np.abs(vectors).max() < 1e6
        if diverged or (self.losses and loss > 10 * self.losses[0]):
            raise InputError(
                f"Training blew up in epoch {epoch}: each step overshot by more than the last. "
                "Lower the learning rate."
            )
        self.losses.append(loss)
        unit = normalise(vectors[self.rows])
        if epoch in self.filmed:
            self.snapshots[epoch] = unit.astype(np.float16)
        lists = ([self.words[self.rows[at]] for at in group] for group in self._groups(unit))
        detail = {
            "epochs": self.epochs,
            "losses": self.losses,
            "neighbours": {words[0]: words[1:] for words in lists},
        }
        report(epoch / self.epochs, f"Epoch {epoch} of {self.epochs}", detail)

    def _groups(self, unit: Floats) -> NDArray[Any]:
        """Each watched word, then its neighbours."""
        cosines = unit[self.watched] @ unit.T
        cosines[np.arange(len(self.watched)), self.watched] = 2
        return top_k(cosines, _NEIGHBOURS + 1)

    def replay(self) -> Replay | None:
        """The losses, and the final neighbours' places at each epoch on the final plane."""
        if not self.losses:
            return None
        frames = np.array(list(self.snapshots.values()))
        groups = self._groups(frames[-1].astype(np.float32))
        order = [*self.watched, *groups[:, 1:].T.ravel()]
        group_of: dict[int, int] = {}
        for place, at in enumerate(order):  # a word near two of them goes with the nearer
            group_of.setdefault(at, place % len(groups))
        shown = list(group_of)
        paths = frames[:, shown].astype(np.float32)
        plane = principal_axes(paths[-1])
        return Replay(
            losses=np.array(self.losses),
            paths=paths @ plane.T,
            epochs=np.array(list(self.snapshots)),
            rows=self.rows[shown],
            groups=np.array(list(group_of.values())),
        )
