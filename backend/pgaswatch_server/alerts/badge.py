"""An SVG badge with a project's count of open alerts, for a README."""

from xml.etree.ElementTree import Element, SubElement, tostring

_LABEL = "performance"
# The mean width of Verdana at 11 px. `textLength` makes other fonts fit.
_LETTER_WIDTH = 6.5
_PADDING = 6


def badge(open_alerts: int, *, has_results: bool) -> str:
    if not has_results:
        text, colour = "no results", "#6b6b6b"
    elif open_alerts:
        text, colour = f"{open_alerts} open alert{'s' * (open_alerts > 1)}", "#c62828"
    else:
        text, colour = "no open alerts", "#2e7d32"
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", height="20", role="img")
    SubElement(svg, "title").text = f"{_LABEL}: {text}"
    left = 0
    for words, fill in ((_LABEL, "#444"), (text, colour)):
        length = round(len(words) * _LETTER_WIDTH)
        SubElement(
            svg, "rect", x=str(left), width=str(length + 2 * _PADDING), height="20", fill=fill
        )
        font = {"font-family": "Verdana,DejaVu Sans,sans-serif", "font-size": "11", "fill": "#fff"}
        place = {"x": str(left + _PADDING), "y": "14", "textLength": str(length)}
        SubElement(svg, "text", font | place).text = words
        left += length + 2 * _PADDING
    svg.set("width", str(left))
    return tostring(svg, encoding="unicode")
