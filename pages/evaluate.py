"""Evaluate: published tests of the vectors themselves, and real tasks that use them."""

from embeddings.ui import frame, layout
from embeddings.ui.panels import benchmarks, similarities, tasks

model = frame.start(
    "Evaluate",
    "How good are these vectors? Test them against people's judgements, or on real tasks.",
)
toolbar, view = layout.views(
    {
        "scores": ("Benchmarks", benchmarks.scores),
        "pairs": ("Your pairs", similarities.pairs),
        "classify": ("Classify texts", tasks.classify),
        "tag": ("Tag words", tasks.tag),
    }
)
view(model, toolbar)
