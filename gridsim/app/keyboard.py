"""Makes a key press mean the same on every keyboard layout.

Text input is off outside a text box, or an input method would swallow the one-letter shortcuts. So a key event carries
no reliable character, and its meaning has to come from its key code and its position.
"""

import string

import pygame
from pygame import Event

_LETTERS = {pygame.KSCAN_A + place: letter for place, letter in enumerate(string.ascii_lowercase)}
_DIGITS = {pygame.KSCAN_1 + place: digit for place, digit in enumerate("1234567890")}
_NUMBER_PAD = {getattr(pygame, f"K_KP{digit}"): digit for digit in string.digits} | {
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_PERIOD: ".",
    pygame.K_KP_ENTER: "\r",
}
# The keys that give "?" with Shift: English, German, French, and Spanish, Italian or Swiss.
_QUESTION_KEYS = {ord(key) for key in "/ß,'"}
# The same by key and position: Nordic, and Russian, which has "." where English has "/".
_QUESTION_PLACES = {(ord("+"), pygame.KSCAN_MINUS), (ord("."), pygame.KSCAN_SLASH)}


def normalise(event: Event) -> None:
    """Sets a key event's `key` to what an English keyboard would send. For digits and "?" it sets `unicode` too."""
    position, shifted = getattr(event, "scancode", 0), event.mod & pygame.KMOD_SHIFT
    if event.key in _NUMBER_PAD:
        event.unicode = _NUMBER_PAD[event.key]
        event.key = ord(event.unicode)
    elif position in _LETTERS and event.key > 127:
        event.key = ord(_LETTERS[position])
    elif position in _DIGITS and event.key != ord(_DIGITS[position]) and (shifted or event.key != ord("-")):
        event.unicode = _DIGITS[position]  # a French keyboard has its digits on Shift, and "-" among them
        event.key = ord(event.unicode)
    elif shifted and (event.key in _QUESTION_KEYS or (event.key, position) in _QUESTION_PLACES):
        event.unicode = "?"
