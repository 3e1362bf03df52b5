"""The verdict on one learner: from its updates, its choices, and whether it can learn."""

import re
import time

import numpy as np

from gridsim.agents.transition import Update
from gridsim.i18n import _
from gridsim.student.adapting import Adapted
from gridsim.student.advice import Advice, difference_between
from gridsim.student.choice_check import ChoiceCheck, ChoiceMistake
from gridsim.student.declared_rates import DeclaredRates, same_rate
from gridsim.student.fitting import Fit, Samples
from gridsim.student.learning_check import attempt
from gridsim.student.mistakes import STUCK, WRONG
from gridsim.student.recording import Recording
from gridsim.student.source import source_of
from gridsim.student.table_reader import Table
from gridsim.student.update_check import Finding, UpdateCheck
from gridsim.student.verdicts import TITLES, Verdict
from gridsim.student.worlds import best_goals, square
from gridsim.world.level import Level
from gridsim.world.transitions import build_world

_SEEDS_IN_A_TRAP, _MOST_SEEDS = 3, 20
_MOST_STEPS, _SECONDS = 200_000, 4.0


class Judge:
    def __init__(self, adapted: Adapted) -> None:
        self.adapted, self._learner = adapted, adapted.learner
        self.rates = DeclaredRates()
        self.initial = 0.0
        self._file, self._line = str(self._learner.source.path), 0
        self._notes: list[Advice] = []

    def verdict(self, level: Level | None = None) -> Verdict:
        """`level` is where it must show that it can learn, in place of the one that it asks for or a small room."""
        if (table := self.adapted.table) is None:
            text = _("It runs, but none of its variables changes like a table with a value for each state and action.")
            return Verdict("unchecked", Advice("no-table", "hint", _("gridsim found no Q-table"), text))
        if 1 < table.width < len(self._learner.labels):
            self._learner.most_actions = table.width
        recording, labels = Recording(self.adapted, table), self._learner.labels
        positions = getattr(labels, "positions", [label if isinstance(label, int) else 0 for label in labels])
        updates, choices = UpdateCheck(recording, positions), ChoiceCheck(recording, labels, positions)
        self.rates, self.initial = DeclaredRates(recording.declared), updates.initial
        self._file, self._line = (updates.file, updates.line) if updates.line else (self._file, 0)
        found = self._against_declared_rates(
            updates.finding() if updates.line else self._finding_without_writes(table, updates)
        )
        found = Finding() if found.mistake and self._learner.guessed else found
        self.rates.find_alpha_and_gamma(found)
        self.rates.find_epsilon(recording.last_declared["epsilon"], choices, self._learner.arguments.made_up)
        alpha, gamma = found.fit or (None, None)
        if found.mistake in WRONG:
            advice = self._advice_on_mistake(found.mistake, table, self._example(updates.samples, recording, found))
            verdict = Verdict("wrong", advice, None, alpha, gamma, found.mistake)
        elif not (found.algorithm or found.mistake):
            verdict = Verdict(
                "unchecked", self._advice_on_unknown_rule(updates.samples, recording, found), None, alpha, gamma
            )
        else:
            fault = (
                ChoiceMistake(found.mistake, {})
                if found.mistake
                else choices.mistake(self.rates.constant_epsilon, self.rates.decayed_epsilon)
            )
            verdict = self._verdict_on_learning(found, fault, choices, table, level)
            verdict = verdict._replace(algorithm=found.algorithm, alpha=alpha, gamma=gamma)
        return verdict._replace(notes=tuple(self._notes), update_line=source_of(self._file).place(self._line).line)

    def _finding_without_writes(self, table: Table, updates: UpdateCheck) -> Finding:
        """For when no statement of theirs was seen to change the table."""
        if self.adapted.changes:
            return updates.finding()
        if table.holds_whole_numbers:
            return Finding(mistake="integer-table")
        if self.rates.at_first["alpha"] and not any(self.rates.at_first["alpha"].values()):
            return Finding(mistake="zero-alpha")
        sure = (
            table.is_blank
            and not self.adapted.keeps_lists
            and (self.rates.at_first["alpha"] or not self._learner.own_loop)
        )
        return Finding(mistake="no-update" if sure else None)

    def _against_declared_rates(self, found: Finding) -> Finding:
        if found.mistake == "past-ending" and not self._learner.told_of_endings:
            text = _(
                "It has no argument for that, and its values do not start at 0, so it counts a future that never comes."
            )
            self._notes.append(Advice("past-ending", "hint", _("It is not told when an episode ends"), text))
            found = found._replace(mistake=None)
        if not found.fit or not found.algorithm or found.mistake:
            return found
        (alpha, gamma), declared = found.fit, self.rates.includes
        if alpha and not same_rate(alpha, gamma) and declared("alpha", gamma) and declared("gamma", alpha):
            return found._replace(mistake="swapped-rates")
        if self.rates.at_first["gamma"] and not declared("gamma", gamma):
            signs = {
                "no-discount": same_rate(gamma, 1),
                "no-future": same_rate(gamma, 0),
                "bracket": declared("gamma", gamma * (alpha or 0)),
                "wrong-discount": declared("alpha", gamma)
                or declared("epsilon", gamma)
                or declared("gamma", 1 - gamma),
            }
            return Finding(None, next((name for name, shows in signs.items() if shows), None), found.fit)
        if same_rate(gamma, 0):
            return found._replace(mistake="zero-discount")
        if alpha and self.rates.at_first["alpha"] and not declared("alpha", alpha):
            if same_rate(alpha, 1):
                return found._replace(mistake="no-learning-rate")
            text = _(
                "It moves towards the right target, as if α were {found} and not {given}. That is fine if you meant it."
            )
            text = text.format(found=f"{alpha:.3g}", given=f"{next(iter(self.rates.at_first['alpha'].values())):.3g}")
            self._notes.append(Advice("other-alpha", "hint", _("It uses another α"), text))
        return found

    def _verdict_on_learning(
        self,
        found: Finding,
        fault: ChoiceMistake | None,
        choices: ChoiceCheck,
        table: Table,
        level: Level | None,
    ) -> Verdict:
        learns = True
        if not fault and len(self._learner.labels) >= 4:
            learns, fault = self._try_learning(choices, table, level)
        if fault and fault.mistake == "never-explores" and self._learner.arguments.made_up & {"decay", "floor", ""}:
            learns, fault = False, None
        if fault:
            return Verdict(
                "stuck",
                self._advice_on_mistake(fault.mistake, table, details=fault.details),
                mistake=fault.mistake,
            )
        if choices.takes_the_first_of_ties:
            text = _("argmax gives the first of equal values, so it keeps to one move. Choose among them at random.")
            code = "random.choice([a for a in actions if row[a] == max(row)])"
            self._notes.append(Advice("first-of-ties", "hint", _("Ties always go to the first action"), text, code))
        text = _("Its updates are those of {algorithm}, with {rates}.").format(
            algorithm=TITLES[found.algorithm or ""], rates=_in_words(found.fit)
        )
        if not learns:
            text += " " + _("It did not learn the way to the goal in the time that gridsim gave it.")
            return Verdict("unchecked", Advice("unchecked", "hint", _("Its updates are right"), text))
        title = _("Your code is right") if self._learner.own_loop else _("Your class is right")
        return Verdict("right", Advice("right", "fine", title, text))

    def _try_learning(
        self, choices: ChoiceCheck, table: Table, level: Level | None
    ) -> tuple[bool, ChoiceMistake | None]:
        adapted = self.adapted
        own = adapted.level if adapted.gym_world and adapted.gym_world.exact else None
        if choices.only_exploits:
            trap = own or square(max(adapted.level.shape), trap=True)
            learned = (attempt(adapted, table, trap, seed, 8000, 1.0).learned for seed in range(_SEEDS_IN_A_TRAP))
            if not (any(learned) if own else all(learned)):
                return False, ChoiceMistake("never-explores", {"count": choices.choices})
        level = level or own or (square(5) if adapted.gym_world else adapted.level)
        if not best_goals(build_world(level)):
            return True, None
        steps, deadline = 0, time.process_time() + _SECONDS
        for seed in range(_MOST_SEEDS):
            result = attempt(adapted, table, level, seed, _MOST_STEPS - steps, deadline - time.process_time())
            steps += result.steps
            if result.reached_goal:
                return result.learned or result.finished, None
            if not result.finished:
                break
        hopeless = level is own and steps > _MOST_STEPS / 4 and (seed > 4 or choices.exploring < 0.5)
        return False, ChoiceMistake("never-reaches-goal", {"count": f"{steps:,}"}) if hopeless else None

    def _advice_on_mistake(
        self, name: str, table: Table, numbers: str = "", details: dict[str, object] | None = None
    ) -> Advice:
        mistake, source = (WRONG | STUCK)[name], source_of(self._file)
        pattern = mistake.line.replace("TABLE", re.escape(table.address[-1]))
        if name == "no-update":
            pattern = r"def (learn|update)"
        near = self._line if name in WRONG and self._line else source.end_of(self._line, self._learner.name)
        line = source.find(pattern, near) if pattern else 0
        place = source.place(line or self._line)
        title = f"{place}: {_(mistake.title)}" if place.line else _(mistake.title)
        text = f"{_(mistake.text).format_map(details or {})}\n{numbers}".strip()
        return Advice(name, "difference" if name in WRONG else "hint", title, text, "", place.source, place.line)

    def _example(self, samples: Samples, recording: Recording, found: Finding) -> str:
        """The first update in the test that is not Q-learning's, in numbers."""
        if len(self.rates.intended) < 2 or found.mistake in ("shared-rows", "whole-row") or not len(samples.old):
            return ""
        alpha, gamma = self.rates.intended["alpha"], self.rates.intended["gamma"]
        targets = samples.reward + gamma * np.where(samples.terminated, 0, samples.next_rows.max(axis=1))
        differs = abs(samples.old + alpha * (targets - samples.old) - samples.new) > 1e-4
        if found.mistake in ("past-ending", "skips-ending"):
            differs &= samples.terminated
        for each in np.flatnonzero(differs)[:1]:
            state, action = int(samples.state[each]), int(samples.action[each])
            right = Update(state, action, samples.old[each], alpha, samples.reward[each], gamma, targets[each])
            words = difference_between(right, samples.new[each], recording.space.decode(state))
            return _("In a test with random rewards: {numbers}").format(numbers=words)
        return ""

    def _advice_on_unknown_rule(self, samples: Samples, recording: Recording, found: Finding) -> Advice:
        text = _(
            "Its updates are not those of Q-learning, SARSA, Expected SARSA or Dyna-Q with its α and γ, and they fit "
            "no mistake that gridsim knows. Another algorithm, or a change to the rewards, would look like this."
        )
        numbers = self._example(samples, recording, found) if found.one_entry else ""
        place = source_of(self._file).place(self._line)
        title = _("gridsim cannot judge its updates")
        return Advice(
            "unknown",
            "difference" if numbers else "hint",
            title,
            f"{text}\n{numbers}".strip(),
            "",
            place.source,
            place.line,
        )


def _in_words(fit: Fit | None) -> str:
    assert fit
    alpha = _("an α that changes") if fit.alpha is None else f"α = {fit.alpha:.4g}"
    return _("{alpha} and γ = {gamma}").format(alpha=alpha, gamma=f"{fit.gamma:.4g}")
