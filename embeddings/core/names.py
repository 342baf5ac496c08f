"""Names that people type and read: of columns, groups, models, notebooks and students."""

from collections.abc import Collection, Iterable


def spelt(typed: str, names: Collection[str]) -> str:
    """The name that was meant, whatever its case. If none or several could be, it is as typed.

    >>> spelt("party", ["Year", "Party"]), spelt("party", ["Party", "PARTY"])
    ('Party', 'party')
    """
    alike = [name for name in names if name.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else typed


def told_apart(names: Iterable[str]) -> list[str]:
    """The names in their order, with a number after any that has been used already.

    >>> told_apart(["Emma", "Emma (2)", "emma"])
    ['Emma', 'Emma (2)', 'emma (3)']
    """
    taken: dict[str, str] = {}
    for name in names:
        unused, number = name, 1
        while unused.casefold() in taken:
            number += 1
            unused = f"{name} ({number})"
        taken[unused.casefold()] = unused
    return list(taken.values())
