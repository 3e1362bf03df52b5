"""Many classes share one file, and so one process."""

import pytest

import gridsim
from tests.student.agents import ON_NUMPY, ON_PANDAS, RIGHT, changed

UPDATE = "self.Q[s, a] += self.alpha * (r + self.gamma * future - self.Q[s, a])"
BEST, GREEDY, ZEROS = "self.Q[s2].max()", "self.Q[s].argmax()", "np.zeros((n_states, n_actions))"
BY_CELL = (
    *("n_states, n_actions, alpha", "rows, cols, alpha", ZEROS, "np.zeros((rows, cols, 4))"),
    *("self.Q[s, a]", "self.Q[s[0], s[1], a]"),
)
SOFTMAX = "(lambda e: e / e.sum())(np.exp(self.Q[s2] - self.Q[s2].max()))"
PLANS = (
    UPDATE,
    """for s, a, r, s2, done in [(s, a, r, s2, done), *random.sample(self.seen, min(3, len(self.seen)))]:
            self.seen.append((s, a, r, s2, done))
            future = 0 if done else self.Q[s2].max()
            """
    + UPDATE,
    "self.Q = ",
    "self.seen = []; self.Q = ",
)

RIGHT_ONES = {
    "Plain": ("q-learning", 0.4, ()),
    "Float32": ("q-learning", 0.4, (ZEROS, "np.zeros((n_states, n_actions), 'float32')")),
    "RandomStart": ("q-learning", 0.4, (ZEROS, "np.random.rand(n_states, n_actions)")),
    "Nameless": ("q-learning", 0.4, ("alpha", "p", "gamma", "k", "epsilon", "w", "self.Q", "self.memo")),
    "Reordered": ("q-learning", 0.4, ("s, a, r, s2, done)", "done, s2, r, *, a, s)")),
    "ShortNames": ("q-learning", 0.4, ("s2", "ns")),
    "Transposed": (
        "q-learning",
        0.4,
        (ZEROS, "np.zeros((n_actions, n_states))", "[s, a]", "[a, s]", "[s]", "[:, s]", "[s2]", "[:, s2]"),
    ),
    "ByCell": ("q-learning", 0.4, BY_CELL),
    "TwoStatements": (
        "q-learning",
        0.4,
        (UPDATE, "self.Q[s, a] *= 1 - self.alpha\n        self.Q[s, a] += self.alpha * (r + self.gamma * future)"),
    ),
    "Decaying": ("q-learning", None, (UPDATE, UPDATE + "; self.alpha *= 0.9995")),
    "Averaging": (
        "q-learning",
        None,
        (
            *(UPDATE, "self.n[s, a] += 1\n        " + UPDATE.replace("self.alpha", "1 / self.n[s, a]")),
            *("self.Q = ", f"self.n = {ZEROS}; self.Q = "),
        ),
    ),
    "FinedAtHoles": ("q-learning", 0.4, ("future =", "r = -1 if done and r != 1 else r; future =")),
    "Optimistic": ("q-learning", 0.4, (ZEROS, ZEROS + " + 2", "epsilon=0.25", "epsilon=0")),
    "GreedyChance": ("q-learning", 0.4, ("epsilon=0.25", "epsilon=0.9", "< self.epsilon", "> self.epsilon")),
    "DecaysElsewhere": ("q-learning", 0.4, ("epsilon=0.25", "epsilon=1.0")),
    "Sarsa": ("sarsa", 0.4, ("s2, done)", "s2, a2, done)", BEST, "self.Q[s2, a2]")),
    "SarsaDrawing": ("sarsa", 0.4, (BEST, "self.Q[s2, self.choose_action(s2)]")),
    "Expected": ("expected-sarsa", 0.4, (BEST, f"0.75 * {BEST} + 0.25 * self.Q[s2].mean()")),
    "ExpectedSoftmax": ("expected-sarsa", 0.4, (BEST, f"self.Q[s2] @ {SOFTMAX}")),
    "Dyna": ("dyna-q", 0.4, PLANS),
}
# With the verdict, and some of the line at fault.
FAULTS = [
    ("argmax", "wrong", "argmax", (BEST, "self.Q[s2].argmax()")),
    ("min-for-max", "wrong", ".min()", (BEST, "self.Q[s2].min()")),
    ("wrong-state", "wrong", "Q[s].max", (BEST, "self.Q[s].max()")),
    ("wrong-axis", "wrong", "axis=0", (BEST, "self.Q.max(axis=0)[a]")),
    ("wrong-axis", "failed", "[:, s2]", (BEST, "self.Q[:, s2].max()")),
    ("wrong-axis", "failed", "Q[s", (ZEROS, "np.zeros((n_actions, n_states))")),
    ("wrong-action", "wrong", "+=", (BEST, "self.Q[s2, a]")),
    ("wrong-action", "wrong", "+=", ("self.Q[s, a]", "self.Q[s, 0]")),
    ("rows-and-columns", "wrong", "s2[1], s2[0]", (*BY_CELL, BEST, "self.Q[s2[1], s2[0]].max()")),
    ("swapped-states", "wrong", "+=", ("self.Q[s, a]", "self.Q[s2, a]", BEST, "self.Q[s].max()")),
    ("whole-row", "wrong", "+=", ("self.Q[s, a] +=", "self.Q[s] +=")),
    ("integer-table", "wrong", "zeros", (ZEROS, "np.zeros((n_states, n_actions), dtype=int)")),
    ("shared-rows", "wrong", "* n_states", (ZEROS, "[np.zeros(4)] * n_states", "[s, a]", "[s][a]")),
    ("assignment", "wrong", "] = ", ("+=", "=")),
    ("sign", "wrong", "-=", ("+=", "-=")),
    ("sign", "wrong", "+=", ("r + self", "r - self")),
    ("sign", "wrong", "+=", (UPDATE, UPDATE.replace("r + ", "-r + ") + "; self.alpha *= 0.999")),
    ("old-not-subtracted", "wrong", "+=", (" - self.Q[s, a])", ")")),
    ("bracket", "wrong", "+=", ("future - self.Q[s, a])", "(future - self.Q[s, a]))")),
    ("no-discount", "wrong", "+=", ("self.gamma * ", "")),
    ("no-future", "wrong", "+=", ("if done", "if not done")),
    ("no-learning-rate", "wrong", "+=", ("self.alpha * ", "")),
    ("swapped-rates", "wrong", "= gamma, alpha", ("= alpha, gamma", "= gamma, alpha")),
    ("past-ending", "wrong", "future =", ("0 if done else ", "", ZEROS, ZEROS + " + 1")),
    ("skips-ending", "wrong", "if done", ("future = 0 if done else", "if done: return\n        future =")),
    ("skips-ending", "wrong", "if done", ("future =", "r = 0 if done else r; future =")),
    ("no-update", "wrong", "def update", (UPDATE, "pass")),
    ("zero-discount", "stuck", "gamma=0", ("gamma=0.85", "gamma=0")),
    ("zero-alpha", "stuck", "alpha=0", ("alpha=0.4", "alpha=0")),
    ("missing-action", "stuck", "randint", ("randint(4)", "randint(1, 4)")),
    ("never-explores", "stuck", "epsilon", ("epsilon=0.25", "epsilon=0")),
    ("avoids-the-best", "stuck", "argmin", (GREEDY, "self.Q[s].argmin()")),
    ("always-random", "stuck", "randint", ("< self.epsilon", "< 1")),
    ("epsilon-reversed", "stuck", "> self.epsilon", ("< self.epsilon", "> self.epsilon")),
]
OTHER_ALGORITHMS = {
    "Shaped": (UPDATE, UPDATE.replace("(r +", "(np.sign(r) +")),
    "Traces": (
        *(UPDATE, "self.z *= 0.5; self.z[s, a] = 1; self.Q += self.alpha * (r + future - self.Q[s, a]) * self.z"),
        *("self.Q = ", f"self.z = {ZEROS}; self.Q = "),
    ),
    "Batched": (UPDATE, "self.steps.append((s, a, r))", "self.Q = ", "self.steps = []; self.Q = "),
}

SHAPES = """
import random
from collections import defaultdict

def best(row):
    return random.choice([a for a, value in enumerate(row) if value == max(row) or random.random() < 0.1])

class Glue:
    def agent_init(self, agent_info):
        self.q = [[0.0] * agent_info["num_actions"] for _ in range(agent_info["num_states"])]
    def agent_start(self, state):
        self.s, self.a = state, best(self.q[state])
        return self.a
    def agent_step(self, reward, state):
        self.agent_end(reward + 0.5 * max(self.q[state]))
        return self.agent_start(state)
    def agent_end(self, reward):
        self.q[self.s][self.a] += (reward - self.q[self.s][self.a]) / 4

class Queried:
    def __init__(self, num_states=3, num_actions=2):
        self.q = defaultdict(lambda: [0.0] * num_actions)
    def querysetstate(self, s):
        self.s, self.a = s, best(self.q[s])
        return self.a
    def query(self, s_prime, r):
        self.q[self.s][self.a] += (r + 0.5 * max(self.q[s_prime]) - self.q[self.s][self.a]) / 4
        return self.querysetstate(s_prime)

class Course:
    def __init__(self, actionFn=None):
        self.getLegalActions = actionFn
    def getAction(self, state):
        raise NotImplementedError
    def update(self, state, action, nextState, reward):
        raise NotImplementedError

class Berkeley(Course):
    def __init__(self, **args):
        Course.__init__(self, **args)
        self.values = defaultdict(lambda: 1.0)
    def row(self, state):
        return [self.values[state, action] for action in self.getLegalActions(state)]
    def getAction(self, state):
        return best(self.row(state))
    def update(self, state, action, nextState, reward):
        target = reward + max(self.row(nextState), default=0) / 2
        self.values[state, action] += (target - self.values[state, action]) / 4

class Worded:
    def __init__(self, cfg):
        self.moves, self.rate = ["left", "down", "up", "right"], cfg.lr
        self.q = {state: [0.0] * 4 for state in range(cfg.n_states)}
    def act(self, obs):
        return self.moves[best(self.q[obs])]
    def observe(self, experience):
        s, move, s_, r, over = experience
        a = self.moves.index(move)
        self.q[s][a] += self.rate * (r + max(self.q[s_]) / 2 - self.q[s][a])
"""


def checked(folder, classes, source=ON_NUMPY):
    """By the name of the class."""
    texts = (changed(source, *replacements).replace("class Agent", f"class {name}") for name, replacements in classes)
    (path := folder / "many.py").write_text("import random\n" + "".join(texts), "utf-8")
    lines = path.read_text("utf-8").split("\n")
    return {each.agent: (each, lines[(each.line or 1) - 1]) for each in gridsim.check(path, timeout=300)}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    classes = [(name, each[2]) for name, each in RIGHT_ONES.items()]
    classes += [(f"Fault{number}", each[3]) for number, each in enumerate(FAULTS)]
    return checked(tmp_path_factory.mktemp("classes"), [*classes, *OTHER_ALGORITHMS.items()])


@pytest.mark.parametrize("name", RIGHT_ONES)
def test_a_right_class_is_right_however_it_is_written(results, name):
    result, (algorithm, alpha, _replacements) = results[name][0], RIGHT_ONES[name]
    assert result[2:7] == ("right", algorithm, alpha, 0.85, None)


@pytest.mark.parametrize("number", range(len(FAULTS)), ids=[each[0] for each in FAULTS])
def test_a_fault_is_named_with_its_line(results, number):
    (result, line), (mistake, verdict, words, _replacements) = results[f"Fault{number}"], FAULTS[number]
    assert (result.verdict, result.mistake) == (verdict, mistake)
    assert words in line


@pytest.mark.parametrize("name", OTHER_ALGORITHMS)
def test_another_algorithm_is_not_accused(results, name):
    assert results[name][0][2:4] == ("unchecked", None)


def test_other_protocols(tmp_path):
    (tmp_path / "shapes.py").write_text(SHAPES)
    found = {each.agent: each[2:6] for each in gridsim.check("shapes.py", timeout=100)}
    assert found == dict.fromkeys(("Glue", "Queried", "Berkeley", "Worded"), ("right", "q-learning", 0.25, 0.5))


def test_the_starters_shape(tmp_path):
    ones = "[0.0] *", "[1.0] *"
    classes = {
        "Ones": ones,
        "Drawn": ("[0.0] * len(self.actions)", "[random.random() for a in self.actions]"),
        "Text": ("setdefault(state,", "setdefault(str(state),"),
        "Default": ("max(self.row(s_))", "max(self.q_table.get(s_, [1.0]))", *ones),
        "Past": ('r if s_ == "terminal" else ', "", *ones),
        "Reversed": ("< self.epsilon", "> self.epsilon"),
    }
    found = {
        name: each.mistake or each.verdict for name, (each, _line) in checked(tmp_path, classes.items(), RIGHT).items()
    }
    assert found == dict.fromkeys(classes, "right") | {"Past": "past-ending", "Reversed": "epsilon-reversed"}


def test_the_tutorials_class_on_pandas_and_the_faults_of_its_most_copied_version(tmp_path):
    add_row = "self.q_table.loc[state] = [0.0] * len(self.actions)"
    concatenated = "self.q_table = pd.concat([self.q_table, pd.Series([0] * 4, name=state).to_frame().T])"
    classes = {
        "Sound": (),
        "Indented": ("        return action", "            return action"),
        "Appends": (add_row, "self.table = self.table.append(pd.Series([0] * 4, name=state))", "q_table", "table"),
        "Integers": (add_row, concatenated, ", dtype=float", ", dtype=int"),
    }
    found = checked(tmp_path, classes.items(), ON_PANDAS.replace("QLearningTable", "Agent"))
    assert found["Sound"][0].verdict == "right"
    assert "is indented under `else`" in found["Indented"][0].message
    assert "self.table.loc[state] = [0.0]" in found["Appends"][0].message
    assert found["Integers"][0].mistake == "integer-table"
