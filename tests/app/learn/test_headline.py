from unittest import mock

import pytest

from gridsim.app.learn import headline
from gridsim.app.learn.news import News, Offer
from gridsim.explain.hints import HINTS, REMEDIES
from gridsim.i18n import _
from tests.app.driver import texts_cut_short

FACTS = {"key": "yellow", "cell": (10, 12), "moves": 120, "best": "−13.25", "mean": "−50.67", "steps": "120,000"}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("level", ["welcome", "cliff"])
def test_in_present_every_hint_is_whole_beside_the_longest_remedy(open_app, level, language):
    app = open_app(level, language=language)
    app.present((1280, 720))
    remedy, board = max(map(_, REMEDIES.values()), key=app.ui.canvas.measure), app.ui.rects["board"]
    with texts_cut_short() as cut:
        for title, text in HINTS.values():
            hint = News(_(text).format(**FACTS), _(title), offers=(Offer("remedy:0", remedy, print),), dismiss=print)
            with mock.patch.object(headline, "latest", return_value=hint):
                assert hint.title in app.text
            assert app.ui.rects["board"] == board
    assert cut == set()


def test_in_present_the_verdict_is_whole_beside_its_hint(app):
    app.present((1280, 720))
    verdict, text = "Learned: it reaches a goal in 102 steps, and no route is better.", HINTS["exploring-costs"][1]
    news = News(text.format(**FACTS), verdict, offers=(Offer("remedy:0", REMEDIES["stop-exploring"], print),))
    with texts_cut_short() as cut, mock.patch.object(headline, "latest", return_value=news):
        assert verdict in app.text
    assert cut == set()


def test_words_that_do_not_fit_stop_at_the_end_of_a_sentence(open_app):
    app = open_app("morvan")
    app.present((1280, 720))
    assert ". …" in app.text
