"""Turning what the board shows on and off."""

from collections.abc import Callable
from dataclasses import replace

from gridsim.app.model.bench import Bench, Source
from gridsim.draw.scene import Fill


def toggle_fill(fill: Fill) -> Callable[[Bench], None]:
    def act(bench: Bench) -> None:
        bench.overlays = replace(bench.overlays, fill=None if bench.overlays.fill == fill else fill)

    return act


def toggle_overlay(name: str) -> Callable[[Bench], None]:
    def act(bench: Bench) -> None:
        bench.overlays = replace(bench.overlays, **{name: not getattr(bench.overlays, name)})  # type: ignore[arg-type]

    return act


def toggle_source(source: Source) -> Callable[[Bench], None]:
    return lambda bench: bench.show("learned" if bench.source == source else source)
