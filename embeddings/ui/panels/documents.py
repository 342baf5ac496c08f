"""The documents of the Train page's text, and which of them to keep."""

from functools import partial

import streamlit as st

from embeddings.text.facts import in_words
from embeddings.text.options import Reading, as_typed
from embeddings.training.preview import Column, Preview
from embeddings.ui import address, markup, show


def choose(text: Preview) -> None:
    if text.documents < 2:
        return
    conditions = dict(text.asked.only)
    count = f"{text.kept_documents:,} of " if conditions else ""
    is_in_use = bool(conditions or address.get("by"))
    with st.expander(f"Documents: {count}{text.documents:,}", expanded=is_in_use):
        varied = [name for name, column in text.columns.items() if column.distinct > 1]
        if varied:
            _condition(text, varied, conditions)
        if conditions:
            kept = (
                f"{name} is {' or '.join(map(in_words, values))}"
                for name, values in conditions.items()
            )
            markup.caption("Kept are those whose ", ", and whose ".join(kept), ".")
            keep_all()
        header, rows = list(text.columns), text.first_documents
        show.table("documents", header, rows, height="15rem", most=30, total=text.kept_documents)


def mend() -> None:
    """The conditions as text, since the usual controls need a text that could be read."""
    with st.expander("Documents", expanded=True):
        address.area("Documents to keep", "only", height=70)
        keep_all()


def keep_all() -> None:
    st.button("Keep all documents", on_click=partial(address.put, only=None))


def _condition(text: Preview, varied: list[str], conditions: dict[str, tuple[str, ...]]) -> None:
    """One column at a time. What was chosen for the others still holds."""

    def keep(values: list[str]) -> None:
        changed = {
            each: kept for each, kept in (conditions | {name: tuple(values)}).items() if kept
        }
        address.put(only=as_typed(Reading(only=tuple(changed.items())))["only"] or None, by=name)

    fewest = min(varied, key=lambda each: text.columns[each].distinct)
    usual = next((each for each in conditions if each in varied), fewest)
    with st.container(horizontal=True):
        name = address.menu("Keep only some, by", "by", varied, usual, width=170)
        column, chosen = text.columns[name], list(conditions.get(name, ()))
        if column.span is None:
            options = list(dict.fromkeys([*column.values, *chosen]))
            titles = {each: _titled(each, column) for each in options}
            address.bind(
                st.multiselect,
                "Values to keep",
                f"values of {name}",
                chosen,
                keep,
                options=options,
                format_func=lambda each: titles.get(each, each),
                placeholder="All",
                accept_new_options=column.distinct > len(column.values),
            )
        else:
            address.bind(
                st.text_input,
                "Range to keep",
                f"range of {name}",
                ", ".join(chosen),
                lambda typed: keep([each.strip() for each in typed.split(",") if each.strip()]),
                placeholder="..".join(column.span),
            )


def _titled(value: str, column: Column) -> str:
    return f"{value} ({column.values[value]:,})" if value in column.values else value
