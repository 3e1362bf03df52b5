"""Vector drawings as SVG and PDF files. Each carries the letters that it uses, so it looks the same anywhere."""

import base64
import html
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from xml.etree import ElementTree

from gridsim.draw import fonts
from gridsim.draw.theme import Weight
from gridsim.draw.vector import VectorCanvas

_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_WEIGHTS = {str(number): weight for weight, number in fonts.CSS_WEIGHTS.items()}
_PDF_POINTS = 72 / 96


def as_svg(page: VectorCanvas, title: str) -> bytes:
    faces = "".join(_font_face(*font, letters) for font, letters in _letters_by_font([page]).items())
    return _document(page, f"<title>{html.escape(fonts.printable(title))}</title>\n<style>\n{faces}</style>\n")


def as_pdf(pages: Sequence[VectorCanvas], title: str, paper: tuple[float, float] | None = None) -> bytes:
    """`paper` is in PDF's points, 72 to the inch. Without it, each page is the size of its drawing."""
    from fpdf import FPDF

    pdf = FPDF(unit="pt")
    pdf.set_title(fonts.printable(title))
    pdf.set_creator("gridsim")
    for family, bold in sorted({(family, weight == "SemiBold") for family, weight in _letters_by_font(pages)}):
        pdf.add_font(family, "B" * bold, fonts.path_of(family, "SemiBold" if bold else "Regular"))
    for page in pages:
        width, height = paper or (page.area.w * _PDF_POINTS, page.area.h * _PDF_POINTS)
        pdf.add_page(format=(width, height))
        pdf.image(io.BytesIO(_document(page)), 0, 0, width, height)
    return bytes(pdf.output())


def _document(page: VectorCanvas, head: str = "") -> bytes:
    size = f'width="{page.area.w:g}" height="{page.area.h:g}" viewBox="0 0 {page.surface.width} {page.surface.height}"'
    return f"<svg {_NAMESPACES} {size}>\n{head}{page.surface.svg}</svg>\n".encode()


def _letters_by_font(pages: Sequence[VectorCanvas]) -> dict[tuple[str, Weight], set[str]]:
    letters = defaultdict[tuple[str, Weight], set[str]](set)
    for line in {line for page in pages for line in re.findall("<text .*?</text>", page.surface.svg)}:
        text = ElementTree.fromstring(line)
        for letter in "".join(text.itertext()):
            letters[fonts.family_of(letter), _WEIGHTS[text.attrib["font-weight"]]].add(letter)
        letters[fonts.INTER, _WEIGHTS[text.attrib["font-weight"]]].add(" ")
    return dict(sorted(letters.items()))


def _font_face(family: str, weight: Weight, letters: set[str]) -> str:
    from fontTools import subset

    options = subset.Options(flavor="woff")
    font, subsetter = subset.load_font(fonts.path_of(family, weight), options), subset.Subsetter(options)
    with font:
        subsetter.populate(text="".join(letters))
        subsetter.subset(font)
        subset.save_font(font, file := io.BytesIO(), options)
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    return f'@font-face {{ font-family: "{family}"; font-weight: {fonts.CSS_WEIGHTS[weight]}; src: {source}; }}\n'
