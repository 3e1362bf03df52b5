"""Students' code: right, to be broken by replacing some of its text."""

from pathlib import Path

RIGHT = """
import random

class Agent:
    def __init__(self, actions, learning_rate=0.25, reward_decay=0.8, e_greedy=0.9):
        self.actions, self.lr, self.gamma, self.epsilon = actions, learning_rate, reward_decay, e_greedy
        self.q_table = {}

    def row(self, state):
        return self.q_table.setdefault(state, [0.0] * len(self.actions))

    def choose_action(self, observation):
        row = self.row(observation)
        if random.random() < self.epsilon:
            return random.choice([a for a in self.actions if row[a] == max(row)])
        return random.choice(self.actions)

    def learn(self, s, a, r, s_):
        target = r if s_ == "terminal" else r + self.gamma * max(self.row(s_))
        self.row(s)[a] += self.lr * (target - self.row(s)[a])
"""

ON_PANDAS = """
import numpy as np
import pandas as pd

class QLearningTable:
    def __init__(self, actions, learning_rate=0.5, reward_decay=0.9, e_greedy=0.9):
        self.actions, self.lr, self.gamma, self.epsilon = actions, learning_rate, reward_decay, e_greedy
        self.q_table = pd.DataFrame(columns=actions, dtype=float)

    def check_state_exist(self, state):
        if state not in self.q_table.index:
            self.q_table.loc[state] = [0.0] * len(self.actions)

    def choose_action(self, observation):
        self.check_state_exist(observation)
        if np.random.uniform() < self.epsilon:
            values = self.q_table.loc[observation, :]
            action = np.random.choice(values[values == values.max()].index)
        else:
            action = np.random.choice(self.actions)
        return action

    def learn(self, s, a, r, s_):
        self.check_state_exist(s_)
        target = r if s_ == "terminal" else r + self.gamma * self.q_table.loc[s_, :].max()
        self.q_table.loc[s, a] += self.lr * (target - self.q_table.loc[s, a])
"""

ON_NUMPY = """
import numpy as np

class Agent:
    def __init__(self, n_states, n_actions, alpha=0.4, gamma=0.85, epsilon=0.25):
        self.Q = np.zeros((n_states, n_actions))
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon

    def choose_action(self, s):
        if np.random.random() < self.epsilon:
            return np.random.randint(4)
        return self.Q[s].argmax()

    def update(self, s, a, r, s2, done):
        future = 0 if done else self.Q[s2].max()
        self.Q[s, a] += self.alpha * (r + self.gamma * future - self.Q[s, a])
"""

SCRIPT = """
import gymnasium as gym
import numpy as np

lake = gym.make("FrozenLake-v1", is_slippery=False)
values = np.zeros((lake.observation_space.n, lake.action_space.n))
for game in range(1000):
    here, info = lake.reset()
    while True:
        move = lake.action_space.sample() if np.random.rand() < 1 - game / 5000 else values[here].argmax()
        there, pay, ended, cut, info = lake.step(move)
        values[here, move] += 0.5 * (pay + 0.75 * values[there].max() - values[here, move])
        here = there
        if ended or cut:
            break
"""


def changed(source, *replacements):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def write_agent(source, *replacements):
    Path("agent.py").write_text(changed(source, *replacements), "utf-8")
    return Path("agent.py")
