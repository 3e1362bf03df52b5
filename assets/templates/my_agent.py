"""My Q-learning agent. Fill in the two TODOs.

Watch it and have it checked:  gridsim --agent my_agent.py
Or train it with no window:    python my_agent.py
"""

import random


class QLearningTable:
    def __init__(self, actions, learning_rate=0.5, reward_decay=0.9, e_greedy=0.9):
        self.actions = actions  # [0, 1, 2, 3]: up, right, down, left
        self.lr = learning_rate  # alpha
        self.gamma = reward_decay
        self.e_greedy = e_greedy  # the chance of taking a best action
        self.q_table = {}  # state -> a value for each action

    def row(self, state):
        return self.q_table.setdefault(state, [0.0] * len(self.actions))

    def choose_action(self, observation):
        # TODO: with chance self.e_greedy, return one of the actions whose value in self.row(observation) is highest.
        return random.choice(self.actions)

    def learn(self, s, a, r, s_):
        # TODO: move self.row(s)[a] towards the target. When the episode has ended, s_ is "terminal".
        pass


if __name__ == "__main__":
    import gridsim

    maze = gridsim.Maze("welcome")
    agent = QLearningTable(maze.actions)
    for episode in range(1, 101):
        s, done, total = maze.reset(), False, 0.0
        while not done:
            a = agent.choose_action(s)
            s_, r, done = maze.step(a)
            agent.learn(s, a, r, s_)
            s, total = s_, total + r
        if episode % 10 == 0:
            print(f"episode {episode}: reward {total:g} in {maze.steps} steps")
