"""Update rules, the loop that runs them, and runs."""
