"""What the window shows: small objects with no pygame in them. Only actions change them."""
