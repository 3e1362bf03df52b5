from pathlib import Path

import pygame

from gridsim.files.opening import load_level


def test_save_and_open_by_dialog(room):
    room.click((1, 1))
    room.press("ctrl+s")
    room.type("mine")
    assert load_level("mine.toml").same_as(room.level)
    room.click("levels", "level:cliff")
    assert room.level.name == "Cliff Walking"
    room.click("menu", "menu:open", "file:mine.toml", "answer:ok")
    assert room.map == "S..../.#.../....G"


def test_a_name_typed_before_the_dialog_shows_is_not_lost(room):
    for name, mod in [("s", pygame.KMOD_LCTRL), *((letter, 0) for letter in "quick"), ("return", 0)]:
        key = pygame.key.key_code(name)
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=name if len(name) == 1 else ""))
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key, mod=0, unicode=""))
    room.settle()
    assert Path("quick.toml").exists()


def test_holding_the_shortcut_leaves_the_name_ready_to_type(room):
    for _ in range(3):
        room.post(pygame.KEYDOWN, key=pygame.K_s, mod=pygame.KMOD_LCTRL, unicode="\x13")
    room.post(pygame.KEYUP, key=pygame.K_s, mod=0, unicode="")
    room.type("held")
    assert Path("held.toml").exists()


def test_saving_over_another_file_asks_first(room):
    Path("theirs.toml").write_text("precious")
    room.press("ctrl+s")
    room.type("theirs")
    room.press("return")
    assert Path("theirs.toml").read_text() == "precious"
    room.click("answer:ok", "answer:replace")
    assert load_level("theirs.toml").shape == (3, 5)


def test_unsaved_work_is_never_dropped_without_asking(room):
    Path("other.toml").write_text("map = 'SG'")
    room.click((1, 1))
    drawn = room.map
    for leave in (
        lambda: room.drop("other.toml"),
        lambda: room.click("levels", "level:cliff"),
        lambda: room.post(pygame.QUIT),
    ):
        leave()
        assert "Save your changes?" in room.text
        room.click("answer:cancel")
        assert (room.map, room.state.closing) == (drawn, False)
    room.drop("other.toml")
    room.click("answer:save")
    room.type("kept")
    assert (room.map, load_level("kept.toml").shape) == ("SG", (3, 5))


def test_a_save_that_fails_does_not_go_on_to_close(room):
    room.click((1, 1))
    room.post(pygame.QUIT)
    room.click("answer:save")
    room.type("no/such/folder/maze")
    assert "Cannot write" in room.text
    assert not room.state.closing and room.session.document.unsaved


def test_a_broken_file_is_explained_and_changes_nothing(app):
    Path("broken.toml").write_text("map = 'SG'\n[rules]\nslip = 2")
    before = app.level
    app.drop("broken.toml")
    assert "broken.toml: Line 3 (rules.slip)" in app.text
    assert app.level is before


def test_undoing_back_to_what_was_saved_closes_without_a_question(app):
    app.click((0, 0), ("alpha", 0.9), "undo", "undo")
    app.post(pygame.QUIT)
    assert app.state.closing


def test_save_asks_if_something_else_changed_the_file(open_app):
    Path("shared.toml").write_text("map = 'S..G'")
    app = open_app("shared.toml")
    app.click((0, 1))
    Path("shared.toml").write_text("map = 'S.XG' # theirs")
    app.press("ctrl+s")
    assert "changed by something else" in app.text and "theirs" in Path("shared.toml").read_text()
