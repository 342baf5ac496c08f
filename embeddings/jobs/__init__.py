"""Long work, done in other processes."""
