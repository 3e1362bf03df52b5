"""What the window shows, with no drawing in it. `bench.py` holds it all."""
