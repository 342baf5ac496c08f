"""A vocabulary and its vectors: what is known of them, and how they are searched."""
