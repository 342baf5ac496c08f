"""Bytes to content: archives, encodings, documents and tables. Nothing here knows of words."""
