"""A lesson's scene: a file for each panel. The boards and charts are those of the other workspaces."""
