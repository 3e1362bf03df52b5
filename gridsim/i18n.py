"""Every sentence that people read passes through gettext here."""

import gettext
import io
from importlib import resources

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"
_catalogue = gettext.NullTranslations()


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language, _catalogue
    _language, _catalogue = code, gettext.NullTranslations()
    if code != "en":
        import polib

        source = (resources.files("gridsim.assets") / "locale" / f"{code}.po").read_text("utf-8")
        _catalogue = gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))


def _(message: str) -> str:
    """The message in the current language."""
    return _catalogue.gettext(message) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    """The form that fits `count`, in the current language, with `{n}` filled in."""
    return _catalogue.ngettext(one, many, count).replace("{n}", f"{count:,}")


def N_(message: str) -> str:
    """Marks a message in a table, to be translated with `_` when it is shown."""
    return message
