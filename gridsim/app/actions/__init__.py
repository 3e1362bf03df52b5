"""What clicks and keys do. Only these functions change the window's state."""
