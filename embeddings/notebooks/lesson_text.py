"""A lesson as one readable text file. The lessons in data/lessons/ are written this way.

# The lesson's title
What it is about.

## A step's title
View: neighbours?model=starter&q=tea
Minutes: 3
A sentence or two.
Question: Which neighbour surprises you?
"""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.notebooks.editing import LONGEST, minutes_in
from embeddings.notebooks.steps import Notebook, Step, join_view, split_view

VERSION = 1
_KEYS = {"format", "view", "minutes", "question"}


@dataclass
class _Section:
    """A heading, and the lines beneath it by the key that they come under."""

    line: int
    title: str
    parts: dict[str, list[str]] = field(default_factory=lambda: {"words": []})

    def text(self, key: str) -> str:
        text = "\n".join(self.parts.get(key, [])).strip()
        if len(text) > LONGEST.get(key, limits.NOTEBOOK_ADDRESS):
            raise InputError(f"{self.name} has more text than a notebook holds in one box.")
        return text

    @property
    def name(self) -> str:
        return f"The part that starts on line {self.line}, {quoted([self.title])},"


def read(text: str) -> Notebook:
    """The lesson in a text.

    >>> lesson = read("# Drinks\\n## Tea\\nView: http://localhost:8501/neighbours?q=tea")
    >>> lesson.title, lesson.steps[0].view
    ('Drinks', 'neighbours?q=tea')
    """
    head, *sections = _sections(text)
    if (version := head.text("format")) not in ("", str(VERSION)):
        raise InputError(
            f"This lesson is in format {quoted([version])}, and this Wordscope reads format "
            f"{VERSION}. Upgrade Wordscope."
        )
    if not sections:
        raise InputError("This lesson has no steps. Start each with a line such as “## Tea”.")
    if misplaced := sorted(head.parts.keys() - {"words", "format"}):
        raise InputError(f"“{misplaced[0].capitalize()}:” belongs in a step, under a “##” line.")
    seen = Counter[str]()
    steps: list[Step] = []
    for section in sections:
        seen[section.title] += 1
        steps.append(_step(section, seen[section.title], steps[-1].view if steps else ""))
    return Notebook(title=head.title, about=head.text("words"), steps=steps)


def _sections(text: str) -> list[_Section]:
    sections: list[_Section] = []
    key = "words"
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.strip()
        if not sections and not line:
            continue
        if not sections and (line.startswith("##") or not line.startswith("#")):
            break
        if not sections or line.startswith("##"):
            sections.append(_start(number, line, len(sections)))
            key = "words"
        elif found := _key_of(line):
            if found in sections[-1].parts:
                raise InputError(f"Line {number} is a second “{found.capitalize()}:” in its step.")
            sections[-1].parts[found] = [line.partition(":")[2]]
            key = "question" if found == "question" else "words"  # only a question runs on
        else:
            sections[-1].parts[key].append(line.removeprefix("\\"))
    if not sections:
        raise InputError(
            "This is neither a notebook saved by Wordscope nor a lesson, whose first line is its "
            "title, as in “# My lesson”."
        )
    return sections


def _start(number: int, line: str, before: int) -> _Section:
    title = line.lstrip("#").strip()
    if before > limits.NOTEBOOK_STEPS:
        raise InputError(f"A lesson may have {limits.NOTEBOOK_STEPS} steps, and this has more.")
    if len(title) > LONGEST["title"]:
        raise InputError(f"The title on line {number} is over {LONGEST['title']} characters long.")
    return _Section(number, title)


def _key_of(line: str) -> str | None:
    key, colon, _ = line.partition(":")
    key = key.strip().lower()
    return key if colon and key in _KEYS else None


def _step(section: _Section, occurrence: int, view_before: str) -> Step:
    """A step with no view, such as a discussion, stays on the one before."""
    if "format" in section.parts:
        raise InputError(f"{section.name} has “Format:”, which belongs under the lesson's title.")
    # Named after its title, so that answers stay with a step when others are added around it.
    name = hashlib.sha256(f"{occurrence} {section.title}".encode()).hexdigest()[:16]
    return Step(
        id=name,
        title=section.title,
        view=_view(section) if section.text("view") else view_before,
        words=section.text("words"),
        question=section.text("question"),
        minutes=minutes_in(section.text("minutes")),
    )


def _view(section: _Section) -> str:
    """A link copied from any Wordscope leads to the same view in this one."""
    try:
        link = urlsplit(section.text("view").strip("<>"), allow_fragments=False)
    except ValueError:
        link = None
    if link and link.scheme in ("", "http", "https", "localhost"):
        page = link.path.rpartition("/")[2].lower()
        view = join_view(page, split_view(f"?{link.query}")[1])
        if set(page) <= set("abcdefghijklmnopqrstuvwxyz-") and len(view) <= limits.NOTEBOOK_ADDRESS:
            return view
    raise InputError(f"{section.name} has a view that is not the address of a Wordscope page.")


def write(notebook: Notebook) -> str:
    """A notebook's own words, with no answers or pins, as `read` reads them."""
    lines = [f"# {_one_line(notebook.title)}", f"Format: {VERSION}", *_escaped(notebook.about)]
    for step in notebook.steps:
        lines += ["", f"## {_one_line(step.title)}", f"View: ./{step.view}"]
        if step.minutes:
            lines.append(f"Minutes: {step.minutes}")
        lines += _escaped(step.words)
        if step.question.strip():
            first, *rest = step.question.strip().splitlines()
            lines += [f"Question: {first}", *_escaped("\n".join(rest))]
    return "\n".join(lines) + "\n"


def _one_line(title: str) -> str:
    return " ".join(title.split())


def _escaped(text: str) -> list[str]:
    """A backslash goes before each line that would be read as a heading or a key."""
    lines = [line.strip() for line in text.splitlines()]
    return [
        f"\\{line}" if line.startswith(("##", "\\")) or _key_of(line) else line for line in lines
    ]
