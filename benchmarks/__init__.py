"""Speed, as ratios measured in one run. See docs/speed.md."""
