"""Hints for an agent that has weights in place of a table."""

from gridsim.diagnosis.about_the_run import often_wrong_lately
from gridsim.diagnosis.context import Hint, HintContext
from gridsim.world.settings import Settings


def blew_up(context: HintContext) -> Hint | None:
    """Any new setting starts such weights afresh."""
    snapshot, settings = context.snapshot, context.level.settings
    if not (snapshot.diverged and snapshot.approximation):
        return None
    facts = {"steps": snapshot.progress.steps}
    if snapshot.approximation.batch:
        usual = Settings()
        steadier = context.retuned(
            adam_rate=min(settings.adam_rate / 3, usual.adam_rate),
            target_every=max(settings.target_every, usual.target_every),
        )
        return Hint("blew-up", "steadier-network", steadier, facts)
    return _finer_features(context, "blew-up")._replace(facts=facts)


def features_too_coarse(context: HintContext) -> Hint | None:
    model = context.snapshot.approximation
    if not model or model.kind == "cells" or context.snapshot.path.outcome == context.solution.path.outcome:
        return None
    if context.optimal or not often_wrong_lately(context, 1.0):
        return None
    return _finer_features(context, "coarse-features")


def _finer_features(context: HintContext, name: str) -> Hint:
    assert context.snapshot.approximation
    finer = "cells" if context.snapshot.approximation.kind == "tiles" else "tiles"
    return Hint(name, f"use-{finer}", context.retuned(features=finer))
