"""The threads that learn and evaluate while the window carries on."""
