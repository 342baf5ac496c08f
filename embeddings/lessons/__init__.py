"""Small models whose every number can be shown. They are course material: read them."""
