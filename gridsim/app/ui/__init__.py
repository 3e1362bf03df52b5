"""Controls that know nothing about mazes."""
