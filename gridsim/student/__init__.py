"""A person's own code as the agent: loaded in a child process, adapted to gridsim's worlds, and checked."""
