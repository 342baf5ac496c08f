"""The teacher's panel: everyone's jobs, and how long a run may take."""

import streamlit as st

from embeddings.jobs.lanes import LANES
from embeddings.server import teacher
from embeddings.server.lifespan import JOBS
from embeddings.ui import address
from embeddings.ui.markup import tag

_POLL = 2.0
_LIMIT = "training minutes"


def button() -> None:
    box = st.popover("Class", icon=":material/school:", key="class", on_change=address.put)
    if box.open:
        with box:
            st.fragment(_jobs, run_every=_POLL)()
            address.bind(
                st.number_input,
                "Longest run of training, in minutes",
                _LIMIT,
                teacher.training_minutes(),
                _set_limit,
                min_value=1,
            )


def _set_limit(minutes: int) -> None:
    teacher.set_training_minutes(minutes)
    address.put()


def _jobs() -> None:
    """A job's title may name a student's private file, so only its kind is shown."""
    jobs = JOBS.unfinished()
    if not jobs:
        st.html(tag("p", "Nobody is waiting for any work.", css="ws-caption"))
    for job in jobs:
        whose = ", ".join(sorted({claim.visitor[:4] for claim in list(job.claims)}))
        progress = JOBS.progress(job)
        place = f"{progress.fraction:.0%} done" if job.future else progress.text
        with st.container(horizontal=True, vertical_alignment="center", width=420):
            st.html(
                tag("p", tag("strong", LANES[job.lane].title), f" for visitor {whose}: {place}")
            )
            st.button("Cancel", key=f"stop {job.number}", on_click=JOBS.cancel, args=[job])
