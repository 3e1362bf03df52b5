"""The mistakes that gridsim can name: what to say of each, and what its line looks like."""

from typing import NamedTuple

from gridsim.i18n import N_


class Mistake(NamedTuple):
    title: str
    text: str
    line: str = ""
    """A pattern for the line at fault, if that need not be the update's. TABLE stands for the table's name."""


_MAKES_THE_TABLE = r"\bTABLE\s*(:[^=]+)?=(?!=)"
_MAX = r"max\b"
_RANDOM_ACTION = r"randint|randrange|integers|choice\((?!.*(max|best))"

WRONG = {
    "no-update": Mistake(
        N_("The table is not updated at all"), N_("After each step, store the new value in the table itself.")
    ),
    "argmax": Mistake(
        N_("It has argmax where it needs max"),
        N_("argmax gives the number of the best action. The target needs that action's value."),
        "argmax|idxmax",
    ),
    "min-for-max": Mistake(
        N_("It has min where it needs max"), N_("The target takes the next cell's best value, not its worst."), r"min\b"
    ),
    "wrong-state": Mistake(
        N_("It looks ahead from the wrong cell"), N_("It takes the maximum of s, where it should be of s_."), _MAX
    ),
    "wrong-axis": Mistake(
        N_("It takes the maximum along the wrong axis"),
        N_("Take it over the actions of the next cell alone, as in max(Q[s_])."),
        _MAX,
    ),
    "wrong-action": Mistake(
        N_("It uses the wrong action"),
        N_("Update the entry of the action that was taken, from the best of all the next cell's actions."),
    ),
    "rows-and-columns": Mistake(
        N_("Rows are swapped with columns"),
        N_("It indexes the table as (row, col) in one place, and (col, row) in another."),
        _MAX,
    ),
    "swapped-states": Mistake(
        N_("s and s_ are swapped"), N_("It updates the cell that it came to. Update the one that it left.")
    ),
    "stale-state": Mistake(
        N_("The state is never moved on"),
        N_("Every update goes to the episode's first cell. Set s = s_ at the end of each step."),
    ),
    "shared-rows": Mistake(
        N_("All cells share one row"),
        N_("One update changes every cell, as the table holds the same row many times. Make a new row for each."),
        _MAKES_THE_TABLE,
    ),
    "whole-row": Mistake(
        N_("It updates the whole row"), N_("Update only the entry of the action that was taken, as in Q[s][a].")
    ),
    "integer-table": Mistake(
        N_("The table holds whole numbers"),
        N_("Each fraction is cut off. Make the table of floats: with 0.0, not 0 or int."),
        r"[,=]\s*(np\.)?int\d*\s*\)|\[0(, 0)*\]|" + _MAKES_THE_TABLE,
    ),
    "assignment": Mistake(N_("It has = where it needs +="), N_("The old value is thrown away. Add the change to it.")),
    "sign": Mistake(
        N_("A sign is wrong"),
        N_("Add α times the error, which is the reward plus γ times the next value, minus the old value."),
    ),
    "old-not-subtracted": Mistake(
        N_("The old value is not subtracted"), N_("Take it from the target, or the values grow without end.")
    ),
    "bracket": Mistake(
        N_("A bracket is misplaced"), N_("γ multiplies the next value alone, and α multiplies the whole error.")
    ),
    "no-discount": Mistake(N_("γ is left out"), N_("Multiply the next cell's value by it.")),
    "wrong-discount": Mistake(N_("Another number is used for γ"), N_("Multiply the next cell's value by γ itself.")),
    "no-future": Mistake(
        N_("The next cell's value is left out"),
        N_("Only the reward counts. Add γ times that value, unless the episode ended."),
    ),
    "no-learning-rate": Mistake(N_("α is left out"), N_("It jumps straight to the target. Move only α of the way.")),
    "swapped-rates": Mistake(
        N_("α and γ are swapped"),
        N_("Look at the order in which they are passed, stored and used."),
        r"(?i)^(?!\s*def ).*(gamma|discount)\w*\s*,.*(alpha|lr|learning)|(alpha|lr)\s*=\s*(gamma|discount)",
    ),
    "rate-too-large": Mistake(N_("α or γ is above 1"), N_("Both must be from 0 to 1, or the values grow without end.")),
    "past-ending": Mistake(
        N_("It looks past the ending"), N_("When the episode has ended, the target is the reward alone."), _MAX
    ),
    "skips-ending": Mistake(
        N_("The last step of an episode is not learned"),
        N_("That step often has the only reward. Update the table before leaving the loop."),
        r"\bbreak\b|\bif\b.*(done|termin)",
    ),
}

STUCK = {
    "zero-discount": Mistake(
        N_("γ is 0"),
        N_("Only the next reward counts, so nothing spreads back from the goal. Try 0.9."),
        r"(?i)(gamma|discount|reward_decay)\w*\s*=\s*0(?![.\d]*[1-9])",
    ),
    "zero-alpha": Mistake(
        N_("α is 0"), N_("No update changes anything. Try 0.1."), r"(?i)(alpha|lr|rate)\s*=\s*0(?![.\d]*[1-9])"
    ),
    "missing-action": Mistake(
        N_("It never explores one of the actions"),
        N_("None of {count} random moves was action {action}. NumPy's randint and range leave out their upper end."),
        _RANDOM_ACTION,
    ),
    "never-explores": Mistake(
        N_("It never explores"),
        N_(
            "It took a best move all {count} times, and so did not find the way to the goal. Keep ε above 0 for longer."
        ),
        r"(?i)\b(eps|explor)\w*\s*[-*/]*=(?!=)",
    ),
    "avoids-the-best": Mistake(
        N_("It avoids its best move"),
        N_("It took the worst on {share} of its moves. Choose with max, not min."),
        r"min\b",
    ),
    "always-random": Mistake(
        N_("It always moves at random"),
        N_("Its choices do not follow the table. By its ε, only {meant} of them should be random."),
        _RANDOM_ACTION,
    ),
    "epsilon-reversed": Mistake(
        N_("ε is the wrong way round"),
        N_(
            "It explores on about {share} of its moves, not {meant}. "
            "ε is the chance of a random move, and e_greedy of the best one."
        ),
        r"(?i)[<>]=?\s*[\w.]*(eps|greedy|explor)",
    ),
    "stale-action": Mistake(
        N_("The action is never moved on"),
        N_("It repeats an episode's first action. Set a = a_ at the end of each step."),
    ),
    "never-reaches-goal": Mistake(
        N_("It never reaches the goal"),
        N_("Not once in {count} steps, so there is nothing to learn from. Explore more, and break ties at random."),
        "argmax",
    ),
}
