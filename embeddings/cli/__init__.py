"""The `wordscope` command."""
