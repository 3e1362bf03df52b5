"""Students' classes: a right one, to be broken by replacing some of its text."""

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


def write_agent(source, *replacements):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    Path("agent.py").write_text(source, "utf-8")
    return Path("agent.py")
