"""A space to findings. Each is a plain function that returns a frozen dataclass or a table."""
