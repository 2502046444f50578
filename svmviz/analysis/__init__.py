"""Questions asked of a fitted model."""
