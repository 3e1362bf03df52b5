"""A person's own class as the agent: run in a child process, and checked against Q-learning."""
