"""The web server around the pages: its start, its routes, and who is asking."""
