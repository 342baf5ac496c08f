"""Many words on one plane: choosing them, laying them out, and checking the layout."""
