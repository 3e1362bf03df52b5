"""The Compare workspace: a file for each panel."""
