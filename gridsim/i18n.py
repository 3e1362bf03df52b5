"""Every sentence that people read passes through gettext here."""

import gettext

_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    """The message in the current language."""
    return _catalogue.gettext(message) if message else ""


def ngettext(one: str, many: str, count: int) -> str:
    """The form that fits `count`, in the current language, with `{n}` filled in."""
    return _catalogue.ngettext(one, many, count).replace("{n}", f"{count:,}")


def N_(message: str) -> str:
    """Marks a message in a table, to be translated with `_` when it is shown."""
    return message
