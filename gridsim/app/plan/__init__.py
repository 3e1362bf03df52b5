"""The Plan workspace: a file for each panel. It shares the tools and the line above the board with Learn."""
