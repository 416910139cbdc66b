"""An SVG opened on its own can run script as the site, so only what draws is published."""

import re
from xml.etree import ElementTree

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_XHTML = "http://www.w3.org/1999/xhtml"
_DROPPED = {"script", "handler", "listener", "metadata", "iframe", "embed", "object"}
_TEXT_MARKUP = {"div", "span", "p", "b", "i", "em", "strong", "br", "font"}  # the labels of diagram editors
_SAFE_REFERENCE = re.compile(r"\s*(#|data:image/(png|jpeg|gif|webp)[;,])")
_FETCH = re.compile(r"""@import[^;]*;?|url\(\s*(?!["']?\s*(?:#|data:))[^)]*\)""", re.IGNORECASE)

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", _XLINK)


def clean_svg(content: bytes) -> bytes:
    """Raises ValueError when it is not SVG. Comments are dropped by the parser."""
    try:
        root = ElementTree.fromstring(content.lstrip())
        _clean(root)
        if root.tag not in (f"{{{_SVG}}}svg", "svg"):
            raise ValueError("it is not an SVG image")
        return bytes(ElementTree.tostring(root, encoding="utf-8"))
    except (ElementTree.ParseError, RecursionError, LookupError) as error:
        raise ValueError(f"it is not valid SVG ({error})") from None


def _clean(element: ElementTree.Element) -> None:
    element.attrib = {name: _FETCH.sub("none", value) for name, value in element.items() if _is_safe(name, value)}
    if element.tag.endswith("style") and element.text:
        element.text = _FETCH.sub("", element.text)
    element[:] = filter(_draws, element)
    for child in element:
        _clean(child)


def _draws(element: ElementTree.Element) -> bool:
    namespace, _, name = element.tag.lstrip("{").rpartition("}")
    if namespace == _XHTML:
        return name in _TEXT_MARKUP
    # An animation can set a link or a handler later.
    animated = element.get("attributeName", "").strip().lower()
    return namespace in (_SVG, "") and name not in _DROPPED and not animated.startswith("on") and "href" not in animated


def _is_safe(name: str, value: str) -> bool:
    local = name.rpartition("}")[2].lower()
    if local in ("href", "src"):
        return bool(_SAFE_REFERENCE.match(value))
    # Editors keep the GM's file paths in attributes of their own, and draw.io its whole source.
    return (
        not local.startswith("on") and local != "content" and (not name.startswith("{") or local in ("space", "lang"))
    )
