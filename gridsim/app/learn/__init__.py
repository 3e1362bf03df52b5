"""The Learn workspace: a file for each panel. Each turns the state into widgets, and changes nothing."""
