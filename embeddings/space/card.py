"""What is known of a model besides its numbers. A stored model keeps this as card.json."""

from dataclasses import dataclass, field

from embeddings.space.history import Training


@dataclass(frozen=True)
class Card:
    name: str = ""  # in addresses and commands; it never changes
    title: str = ""  # on screen; its owner may change it
    source: str = ""
    licence: str = ""
    notes: list[str] = field(default_factory=list)  # what was unusual about the file
    training: Training | None = None  # if the model has a history
    recipe: Training | None = None  # in its place, if the model came without its text
    owner: str | None = None  # a hash of the visitor's cookie; None in the shared library
    shares_sentences: bool = False
    # Filled in when the model is stored:
    words: int = 0
    dimensions: int = 0
    bytes: int = 0
    created: str = ""
    sketch_error: float | None = None

    @property
    def cache_key(self) -> str:
        return f"{self.name} {self.created}"

    def shows_sentences_to(self, visitor: str) -> bool:
        return self.training is not None and (self.shares_sentences or self.owner == visitor)
