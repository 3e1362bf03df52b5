import pytest

from gridsim.explain.settings import names_of
from gridsim.files.gallery import built_in


@pytest.mark.parametrize(
    ("agents", "names"),
    [
        ([{}, {}], ["Q-learning", "Q-learning"]),
        ([{}, {"algorithm": "sarsa", "alpha": 0.1}], ["Q-learning, α 0.5", "SARSA, α 0.1"]),
        ([{}, {"epsilon_decay": 0.99, "epsilon_min": 0.01}], ["constant ε", "ε decay 0.99, lowest ε 0.01"]),
        ([{"epsilon_episodes": 50}, {"epsilon_decay": 0.9}], ["ε 0.1 → 0 in 50 episodes", "ε decay 0.9"]),
        ([{}, {"epsilon": 1, "epsilon_episodes": 9, "epsilon_min": 0.2}], ["ε 0.1", "ε 1 → 0.2 in 9 episodes"]),
        ([{}, {"alpha_power": 1}, {"alpha_power": 0.8}], ["constant α", "α/n", "α/n^0.8"]),
        ([{}, {"random_starts": True}], ["random starts off", "random starts"]),
        ([{}, {"initial_q": 5}], ["initial Q 0", "initial Q 5"]),
        ([{}, {"exploration": "softmax"}], ["ε-greedy", "softmax"]),
    ],
)
def test_agents_are_named_by_what_tells_them_apart(agents, names):
    assert names_of([built_in("cliff").with_keys(keys) for keys in agents]) == names
