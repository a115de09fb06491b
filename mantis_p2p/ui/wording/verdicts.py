"""The verdicts, in plain words."""

from gettext import gettext as _


def verdict_name(verdict: str) -> str:
    return {
        "fair": _("fair"),
        "cheated": _("cheated"),
        "damaged": _("damaged"),
        "unfinished": _("unfinished"),
        "practice": _("practice"),
    }[verdict]


def verdict_line(verdict: str) -> str:
    return _("Verdict: {verdict}").format(verdict=verdict_name(verdict))


def meaning(verdict: str) -> str:
    """What one of the four verdicts of an audit does and does not say."""
    return {
        "fair": _("No player could stack a deck, open another's card or break a rule."),
        "cheated": _(
            "A player signed something that breaks the protocol. The log is the evidence."
        ),
        "damaged": _("Ask one of the players for their copy of the log."),
        "unfinished": _("The log stops early. Silence proves nothing, so nobody is blamed."),
    }[verdict]
