"""Controls that lay themselves out in rows and columns. They know nothing about mazes."""
