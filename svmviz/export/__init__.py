"""Everything that leaves the app: links, workspaces, models and code."""
