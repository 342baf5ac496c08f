"""The exception that every bad input raises, and the wording of its sentence for the user."""

from collections.abc import Collection, Iterable, Sequence

OUR_FAULT = "Something went wrong in Wordscope. The details are in the server's terminal."


class InputError(ValueError):
    """Something that the user gave cannot be used: the message says what, and what to do."""


class UnknownWordsError(InputError):
    """Words that a model lacks, each with the close spellings that it has."""

    def __init__(self, spellings: dict[str, list[str]], why: str = "") -> None:
        super().__init__(spellings, why)
        self.spellings = spellings
        self.sentence = f"This model does not know {quoted(spellings)}. {why}".strip()

    def __str__(self) -> str:
        close = [word for words in self.spellings.values() for word in words]
        return self.sentence + (f" Close spellings: {', '.join(close)}." if close else "")


def quoted(words: Iterable[str]) -> str:
    """Words as they stand in a message.

    >>> quoted(["king", "queen"])
    '“king”, “queen”'
    """
    return ", ".join(f"“{word if len(word) <= 60 else word[:60] + '…'}”" for word in words)


def some_of(words: Sequence[str], most: int = 5) -> str:
    """The first few words of a list, and how many more there are.

    >>> some_of(["king", "queen", "prince"], 1)
    '“king” and 2 more'
    """
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return quoted(words[:most]) + more


def counted(number: int, noun: str) -> str:
    """A count as it stands in a message.

    >>> counted(1, "step"), counted(2000, "step")
    ('1 step', '2,000 steps')
    """
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def check_choice(what: str, value: str, choices: Collection[str]) -> None:
    """Refuse a value that is not among the choices."""
    if value not in choices:
        raise InputError(
            f"{quoted([str(value)])} is not a {what}. Choose from: {', '.join(choices)}."
        )


def check_options(given: Iterable[str], known: Iterable[str]) -> None:
    """Refuse keyword arguments that mean nothing here."""
    if unknown := sorted({*given} - {*known}):
        raise InputError(f"There is no option {quoted(unknown)}.")


def check_range(what: str, value: float, low: float, high: float) -> None:
    """Refuse a number outside its range. Where the bounds are whole, it must be whole too."""
    whole = isinstance(low, int) and isinstance(high, int)
    if not hasattr(value, "__index__" if whole else "__float__") or not low <= value <= high:
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{what} must be {kind} from {low:,} to {high:,}, not {value!r}.")
