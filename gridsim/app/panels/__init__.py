"""A file for each part of the window. Each draws the bench, and turns clicks into changes to it."""
