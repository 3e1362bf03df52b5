"""What the window calls each of the agent's settings."""

from typing import NamedTuple

from gridsim.agents import algorithm_named
from gridsim.i18n import N_, _
from gridsim.world.settings import Settings


class Words(NamedTuple):
    symbol: str
    name: str
    meaning: str

    @property
    def label(self) -> str:
        return f"{self.symbol}  {_(self.name)}".strip()


SETTINGS = {
    "alpha": Words("α", N_("Learning rate"), N_("How far each step moves an estimate")),
    "gamma": Words("γ", N_("Discount"), N_("How much later rewards count")),
    "epsilon": Words("ε", N_("Exploration"), N_("Chance of a random move")),
    "n": Words("n", N_("Steps ahead"), N_("How many real rewards an update uses")),
    "lambda": Words("λ", N_("Trace decay"), N_("How far back an error is shared, from 0 to 1")),
    "planning_steps": Words("", N_("Planning steps"), N_("Remembered moves that it replays after each real one")),
    "kappa": Words("κ", N_("Curiosity"), N_("The bonus, in planning, for a move not tried lately")),
    "epsilon_decay": Words("", N_("ε decay"), N_("Multiplies ε after each episode. 1 keeps it as it is")),
    "alpha_decay": Words("", N_("α decay"), N_("Multiplies α after each episode. 1 keeps it as it is")),
    "initial_q": Words("", N_("Initial Q"), N_("What every Q-value starts at: a number, or “random”")),
    "max_steps": Words(
        "", N_("Longest episode"), N_("It is cut short after this many steps. Empty is 100 for each open cell")
    ),
    "seed": Words("", N_("Seed"), N_("The same seed gives the same run")),
    "random_starts": Words(
        "", N_("Random starts"), N_("Begin each episode on any cell, so that all of them get learned")
    ),
}


def keys_for(settings: Settings) -> list[str]:
    """The main settings that apply to its algorithm."""
    return ["alpha", "gamma", "epsilon", *algorithm_named(settings.algorithm).extras]
