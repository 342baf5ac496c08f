"""One script a page: ask, compute, show. app.py lists them."""
