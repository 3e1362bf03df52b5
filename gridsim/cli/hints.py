"""The hints that `train` and `solve` end with."""

from typing import TYPE_CHECKING

from gridsim.explain.hints import BUILT_IN_ONLY, REMEDIES, hint_words
from gridsim.runs.snapshot import Snapshot
from gridsim.shell import as_options

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution


def hints_on(
    snapshot: Snapshot, solution: "Solution", optimal: bool, *, own_agent: bool = False
) -> list[dict[str, str]]:
    """Each with its `name`, `title`, `text` and `remedy`, and the `options` that apply the remedy, if any can."""
    from gridsim.diagnosis.context import HintContext, WorldFacts
    from gridsim.diagnosis.hints import hints_for

    context, reported = HintContext(snapshot, WorldFacts(solution), snapshot.policy, optimal), []
    for hint in hints_for(context):
        if hint.name == "rarely-there" or (own_agent and hint.remedy in BUILT_IN_ONLY):  # the first is about rings
            continue
        title, text = hint_words(hint)
        cured = hint.cure() if hint.cure else None
        options = (
            as_options(cured.settings, context.level.settings) if cured and cured.same_world(context.level) else []
        )
        remedy = REMEDIES[hint.remedy]
        reported.append(
            {"name": hint.name, "title": title, "text": text, "remedy": remedy, "options": " ".join(options)}
        )
    return reported


def print_hints(hints: list[dict[str, str]]) -> None:
    for hint in hints:
        print(
            "\nHint: {title}. {text}\n{remedy}".format_map(hint) + (f": {hint['options']}" if hint["options"] else ".")
        )
