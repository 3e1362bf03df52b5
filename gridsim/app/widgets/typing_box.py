"""The one text box that is being typed in. Caret, selection and clipboard are pygame_gui's."""

import re
import time
import warnings
from typing import TYPE_CHECKING, Any

import pygame
from pygame import Event, FRect

from gridsim.app.widgets import clipboard
from gridsim.app.widgets.regions import HitRegion, Text
from gridsim.draw.canvas import Canvas
from gridsim.draw.fonts import noto_path
from gridsim.draw.theme import BODY

if TYPE_CHECKING:
    from pygame_gui import UIManager

_LONGEST = 2000
_LEAVING_KEYS = (pygame.K_TAB, pygame.K_PAGEDOWN, pygame.K_PAGEUP)


class TypingBox:
    def __init__(self) -> None:
        self.key: str | None = None
        self._gui: UIManager | None = None
        self._look: object = None
        self._box: Any = None
        self._text = Text("", print)
        self._drawn_at = 0.0
        self.density = 1.0
        """Pixels to one of the window's points."""
        self._composition = ""
        """What an input method has been given, and has not yet turned into text."""

    def open(self, canvas: Canvas, region: HitRegion, typed: str = "") -> None:
        """`typed` is a key that was pressed to open it."""
        from pygame_gui.elements import UITextEntryBox, UITextEntryLine

        self.close()
        assert region.text
        rect, text = region.rect, region.text
        self.key, self._text, self._drawn_at = region.key, text, time.monotonic()
        kind = UITextEntryBox if text.multiline else UITextEntryLine
        shown = re.sub(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]", " ", text.value)
        with warnings.catch_warnings(action="ignore"):  # it warns of each font that it loads on demand
            self._box = kind(relative_rect=canvas.pixels(rect), manager=self._manager(canvas))
            self._box.set_text(shown)
        self._box.focus()
        self._box.edit_position = len(shown)
        if not text.multiline:
            self._box.select_range = [0, len(shown)]
        self._box.cursor_has_moved_recently = True
        self._opened_with = self._box.get_text()
        if typed:
            self._box.ui_manager.process_events(Event(pygame.TEXTINPUT, text=typed))
        pygame.key.start_text_input()
        pygame.key.set_text_input_rect([round(each / self.density) for each in canvas.pixels(rect)])

    def close(self, *, commit: bool = True) -> None:
        if self.key is None:
            return
        typed, self.key, self._composition = self._box.get_text(), None, ""
        self._box.kill()
        pygame.key.stop_text_input()  # or an input method would swallow the one-letter shortcuts
        if commit and typed != self._opened_with:
            self._text.commit(typed)

    def catch_up(self, event: Event) -> None:
        """A key that was pressed before the box had opened comes with no TEXTINPUT, so it is given one."""
        pressed = self.key and event.type == pygame.KEYDOWN and not event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        if pressed and event.unicode and event.unicode.isprintable():
            self.handle(Event(pygame.TEXTINPUT, text=event.unicode))

    def handle(self, event: Event) -> bool:
        if self.key is None:
            return False
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
            self._composition = event.text if event.type == pygame.TEXTEDITING else ""
        if self._composition and key is not None:  # the key is the input method's
            return True
        outside = event.type == pygame.MOUSEBUTTONDOWN and not self._box.rect.collidepoint(event.pos)
        shortcut = key in (pygame.K_s, pygame.K_o, pygame.K_n) and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        if outside or shortcut or key in _LEAVING_KEYS or event.type in (pygame.MOUSEWHEEL, pygame.WINDOWSIZECHANGED):
            self.close()
            return False
        if key == pygame.K_ESCAPE:
            untouched = self._text.live or self._box.get_text() == self._opened_with
            self.close(commit=False)
            return not (untouched and self._text.submit)  # then it is the dialog that is to be cancelled
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER) and not self._text.multiline:
            self.close()
            if self._text.submit:
                self._text.submit()
        elif event.type != pygame.TEXTINPUT or len(self._box.get_text()) < _LONGEST:
            with clipboard.in_use():
                self._box.ui_manager.process_events(event)
            if self._text.live:
                self._text.commit(self._box.get_text())
        return key is not None or event.type == pygame.MOUSEBUTTONDOWN

    def draw(self, canvas: Canvas, region: HitRegion) -> None:
        now = time.monotonic()
        self._box.set_position(canvas.pixels(region.rect).topleft)
        self._box.ui_manager.update(now - self._drawn_at)
        self._drawn_at = now
        with canvas.clipped(region.visible):
            self._box.ui_manager.draw_ui(canvas.surface)
            canvas.box(region.rect, None, canvas.theme.accent, radius=6, thickness=2)
        if self._composition:
            self._draw_composition(canvas, region.rect)

    def _draw_composition(self, canvas: Canvas, field: FRect) -> None:
        """Underlined, just above the field, as the system lists its candidates below it."""
        box = FRect(field.x, field.y - 28, canvas.measure(self._composition) + 16, 26).clamp(canvas.area)
        canvas.box(box, canvas.theme.card, canvas.theme.accent, radius=6)
        canvas.text(self._composition, box.x + 8, box.centery - 1)
        canvas.rule(box.x + 8, box.bottom - 5, box.w - 16, colour=canvas.theme.accent)

    def _manager(self, canvas: Canvas) -> "UIManager":
        from pygame_gui import UIManager

        # There is only ever one, as pygame_gui does not give back all of a manager's memory.
        manager = self._gui = self._gui or UIManager(canvas.surface.size, enable_live_theme_updates=False)
        if (look := (canvas.theme, canvas.scale)) != self._look:
            theme, self._look = canvas.theme, look
            colours = {"dark_bg": theme.card, "normal_text": theme.ink, "text_cursor": theme.ink}
            box = {
                "colours": colours | {"selected_bg": theme.accent, "selected_text": theme.on_accent},
                "font": {"name": "ui", "size": str(canvas.px(BODY.size)), "regular_path": str(noto_path())},
                "misc": {
                    "shape": "rounded_rectangle",
                    "shape_corner_radius": str(canvas.px(6)),
                    "border_width": "0",
                    "shadow_width": "0",
                    "padding": f"{canvas.px(6)},{canvas.px(2)}",
                },
            }
            boxes = dict.fromkeys(("text_entry_line", "text_entry_box", "text_box"), box)
            manager.get_theme().load_theme(boxes)
        manager.set_window_resolution(canvas.surface.size)
        return manager
