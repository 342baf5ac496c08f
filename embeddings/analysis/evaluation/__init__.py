"""How good a space is: published tests, and real tasks that use it."""
