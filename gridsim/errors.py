"""The one exception for problems that a person can fix."""


class GridsimError(ValueError):
    """Bad input. The message says what is wrong in plain words, and is shown as it is."""
