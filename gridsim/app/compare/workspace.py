"""Where each of Compare's panels goes."""

from gridsim.app.compare.agent_card import agent_card
from gridsim.app.compare.experiment_panel import experiment_panel
from gridsim.app.compare.race_bar import race_bar
from gridsim.app.state.app import App
from gridsim.app.state.comparison import Comparison
from gridsim.app.widgets.layout import Column, Row, Widget
from gridsim.draw.theme import GAP


def compare(app: App, comparison: Comparison, gap: float = GAP) -> Widget:
    cards = [agent_card(app, comparison, place) for place in range(len(comparison.agents))]
    panels = [Row(cards, gap, align="stretch", grow=1), race_bar(app, comparison), experiment_panel(app, comparison)]
    return Column(panels, gap, 0 if app.appearance.presenting else gap, grow=1)
