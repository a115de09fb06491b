"""Building the page as a tree, so that a string can only ever become text."""

from xml.etree.ElementTree import Element

Child = Element | str | None


def tag(name: str, /, *children: Child, **attributes: object) -> Element:
    """`tag("p.note", "words", aria_label="...")`. The part after a dot is the class."""
    name, *classes = name.split(".")
    element = Element(name, {key.replace("_", "-"): str(v) for key, v in attributes.items()})
    if classes:
        element.set("class", " ".join(classes))
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + child
        elif child:
            element.text = (element.text or "") + child
    return element


def player(seat: int, name: str) -> Element:
    """A name in its seat's colour, which cannot change the direction of the text around it."""
    return tag(f"bdi.seat{seat}", name)


def facts(*pairs: tuple[Child, Child]) -> Element:
    return tag("dl", *[cell for term, fact in pairs for cell in (tag("dt", term), tag("dd", fact))])
