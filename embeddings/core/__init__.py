"""What every layer needs: array types, errors, limits, progress and caches."""
