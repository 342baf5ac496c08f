"""Text: the text behind a trained model."""

from embeddings.ui import frame

frame.heading("Text", "The text behind a trained model.")
