"""The same work done in other ways, to measure against."""
