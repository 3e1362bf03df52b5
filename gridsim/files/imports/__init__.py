"""Other people's maze files. What a file holds decides its format, not what it is called."""
