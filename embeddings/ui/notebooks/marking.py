"""The teacher's view of what was handed in: who, the answers side by side, and the projector."""

import streamlit as st

from embeddings.core.errors import InputError, counted
from embeddings.notebooks import handing_in
from embeddings.notebooks.handing_in import OWN_NOTEBOOKS, Work
from embeddings.notebooks.names import Names
from embeddings.notebooks.steps import Step
from embeddings.server.notebooks import CLASS_PATH
from embeddings.ui import address, components, layout, markup, show, visitor
from embeddings.ui.markup import Html, tag
from embeddings.ui.notebooks import boxes, links, pinned

_WHO, _ANSWERS = "who", "answers"


def handed_in() -> None:
    if not visitor.is_teacher():
        raise InputError(
            "Only the teacher can read what was handed in. The teacher's link is printed in the "
            "terminal where Wordscope was started."
        )
    piles = handing_in.everything()
    if not piles:
        markup.paragraph("Nothing has been handed in yet.")
        address.button("Look again", icon=":material/refresh:")
        return
    titles = {name: _title(name, pile) for name, pile in piles.items()}
    if address.get("work"):
        _project([work for pile in piles.values() for work in pile])
        return
    if address.get("whose"):
        _one_student([work for pile in piles.values() for work in pile])
        return
    with (bar := layout.toolbar()):
        name = address.menu("Lesson", "pile", titles, clears=["step"], width=300)
        address.write(pile=name)  # or another lesson, handed in later, would take its place
        # Answers come first, since this may be on the projector.
        part = address.choice("Read", "part", {_ANSWERS: "Answers", _WHO: "Who"})
    if part == _WHO:
        _who(name, piles[name])
    else:
        with bar:
            step = _choose_step(piles[name]) if name != OWN_NOTEBOOKS else None
            has_names = address.toggle("Show names", "names")
        _answers(piles[name], step, has_names=has_names)
    with bar:
        address.button("Look again", icon=":material/refresh:")


def _title(name: str, pile: list[Work]) -> str:
    return "Their own notebooks" if name == OWN_NOTEBOOKS else handing_in.lesson_of(pile).title


def _who(name: str, pile: list[Work]) -> None:
    markup.subheading(f"{len(pile):,} handed in")
    rows = [_progress(work) for work in pile]
    show.table("handed-in", ["Name", "When", "Answered", "Views pinned"], rows, height="24rem")
    with layout.toolbar():
        target = f"./{CLASS_PATH}/{name}.zip"
        link = tag("a", "Download everything", href=target, download="", css="ws-button ws-primary")
        st.html(tag("div", link, css="ws-notebook"), width="content")
        with st.popover("Clear"):
            count = counted(len(pile), "notebook")
            markup.paragraph(f"Delete {count} for good? Students keep their own.")
            # With a key of its own, a second tap cannot reach the work that the first one left.
            latest = max(work.notebook.saved for work in pile)
            st.button("Delete them", key=f"clear {latest}", on_click=_clear, args=[pile])


def _clear(seen: list[Work]) -> None:
    """Only the work that was on screen, and none that has been handed in since."""
    for work in seen:
        with work.shelf.lock:
            if work.shelf.find(work.notebook.id) == work.notebook:
                work.shelf.remove(work.notebook.id)
    address.put(pile=None, step=None)


def _progress(work: Work) -> list[object]:
    questions = work.notebook.questions
    answered = [step for step in questions if step.is_answered]
    pins = [step for step in work.notebook.steps if _own_pin(work, step)]
    when = handing_in.when(work.notebook)
    name = show.Link(work.name, address.link(None, whose=work.notebook.id))
    return [name, when, f"{len(answered)} of {len(questions)}", len(pins)]


def _one_student(everyone: list[Work]) -> None:
    work = next((work for work in everyone if work.notebook.id == address.get("whose")), None)
    if work is None:
        raise InputError("That work is no longer among those handed in.")
    components.linked("back", markup.link("← Everyone", address.link(None, whose=None)))
    markup.subheading(work.name)
    cards = []
    for number, step in enumerate(work.notebook.steps, 1):
        title = tag("strong", f"{number}. ", tag("bdi", step.title))
        if not work.notebook.lesson:
            cards.append(_card(work, step, title, _said(work, step)))
        elif step.is_answered:
            asked = markup.html(title, boxes.prose(step.question_answered, "ws-question"))
            cards.append(_card(work, step, asked, step.answer))
        elif step.question:
            cards.append(tag("div", title, tag("p", "Not answered.", css="ws-caption")))
    components.linked("answers", tag("div", *cards, css="ws-replies"))


def _choose_step(pile: list[Work]) -> Step:
    steps = {step.id: step for step in handing_in.steps_of(pile)}
    titles = {name: f"{n}. {step.title}" for n, (name, step) in enumerate(steps.items(), 1)}
    first_question = next((name for name, step in steps.items() if step.question), "")
    return steps[address.menu("Step", "step", titles, first_question, width=260)]


def _answers(pile: list[Work], asked: Step | None, *, has_names: bool) -> None:
    """With no step, every step of everyone's own notebook."""
    if not has_names:
        pile = sorted(pile, key=lambda work: work.notebook.id)  # the alphabet would give them away
    if asked is None:
        found = [(work, step) for work in pile for step in work.notebook.steps]
    else:
        st.html(boxes.prose(asked.question or asked.words or asked.title, "ws-text ws-projected"))
        steps = [(work, work.step(asked.id)) for work in pile]
        found = [(work, step) for work, step in steps if step and step.is_answered]
        markup.caption(f"{counted(len(found), 'answer')}, from {len(pile):,} who handed in.")
    cards = []
    for work, step in found:
        said, heading = _said(work, step), Html()
        if has_names:
            heading = tag("strong", work.name, dir="auto")
        else:
            digest = _own_pin(work, step)
            said = work.giveaways(work.shelf.pin(digest) if digest else None).hide(said)
        if asked and step.question_answered.split() != asked.question.split():
            heading = markup.html(heading, boxes.earlier(step.question_answered))
        cards.append(_card(work, step, heading, said))
    components.linked("answers", tag("div", *cards, css="ws-replies"))


def _said(work: Work, step: Step) -> str:
    """The student's own words at a step."""
    if work.notebook.lesson:
        return step.answer
    return "\n".join(filter(None, [step.title, step.words, step.question, step.answer]))


def _own_pin(work: Work, step: Step) -> str | None:
    return step.finding if work.notebook.lesson else step.picture


def _card(work: Work, step: Step, heading: Html, said: str) -> Html:
    target = address.link(None, work=work.notebook.id, at=step.id)
    what = "Show with its pinned view →" if _own_pin(work, step) else "Show it large →"
    return tag("div", heading, boxes.prose(said), tag("p", markup.link(what, target)))


def _project(everyone: list[Work]) -> None:
    work = next((work for work in everyone if work.notebook.id == address.get("work")), None)
    step = work.step(address.get("at")) if work else None
    if work is None or step is None:
        raise InputError("That answer is no longer among those handed in.")
    digest = _own_pin(work, step)
    pin = work.shelf.pin(digest) if digest else None
    picture, side = layout.split(1.7) if pin else (st.container(), st.container())
    with side:
        with layout.toolbar():
            back = markup.link("← All the answers", address.link(None, work=None, at=None))
            components.linked("back", back)
            has_names = address.toggle("Show names", "names")
        hidden = Names([]) if has_names else work.giveaways(pin)
        if work.notebook.lesson and step.question_answered:
            st.html(boxes.prose(step.question_answered, "ws-text ws-question"))
        if said := boxes.prose(hidden.hide(_said(work, step)), "ws-text ws-projected"):
            st.html(said)
        if has_names:
            markup.paragraph("— ", markup.word(work.name))
    if pin:
        pin = hidden.hide_in(pin)
        with picture:
            pinned.figures("projected", pin)
        beside = side if pin.figures else picture
        with st.container() if pin.figures and pin.is_wide else beside:
            # A model is often named after its maker.
            pinned.details("projected", pin, names_model=has_names)
        with side:
            if pin.private and not has_names:
                markup.caption("The live page names their model. Show names to open it.")
            else:
                components.linked("live", markup.link("Open it live →", links.to_view(pin.view)))
