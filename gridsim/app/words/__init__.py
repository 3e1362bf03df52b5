"""The lower layers say what happened. These put it into words."""
