"""Text: the words of a trained model's text, each use in context, and how its parts differ."""

from embeddings.ui import frame, layout
from embeddings.ui.panels import across_parts, concordance, study, word_counts

name = frame.heading("Text", "Each use of a word, and its meaning by year or author.")
if studied := study.choose(frame.model_named(name)):
    bar, view = layout.views(
        {
            "words": ("Words", word_counts.view),
            "context": ("In context", concordance.view),
            "parts": ("Across parts", across_parts.view),
        }
    )
    view(studied, bar)
