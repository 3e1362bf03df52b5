"""What clicks and keys do to the model."""
