"""Draw a maze and watch an agent learn it by Q-learning."""
