"""The logs that a report carries, each in a link that a browser can save as a file."""

import binascii
import codecs
import re
from gettext import gettext as _

GENERATOR = "mantis-p2p report 1"
MAX_CARRIED = 64 << 20
"""Bytes of logs in one report."""
MAX_REPORT = 256 << 20

_ADDRESS = "data:application/x-mantis-log;base64,"
_HEAD = 16 << 10
# No name or chat can pose as either of these, since a page's text never holds a bare "<".
_MARK = re.compile(rb"<meta\s[^<>]{0,200}" + GENERATOR.encode())
_LINK = re.compile(rb'<a\s[^<>]{0,200}?href="' + re.escape(_ADDRESS).encode() + rb'([^"<>]*)')


def address_of(log: bytes) -> str:
    return _ADDRESS + binascii.b2a_base64(log, newline=False).decode()


def is_report(beginning: bytes) -> bool:
    """As we wrote it, or as a browser or an editor saved it again."""
    head = _as_html(beginning[:_HEAD])
    return not beginning.startswith(b"mantis log ") and bool(_MARK.search(head))


def logs_in(report: bytes) -> list[bytes]:
    """At least one. Raises `ValueError`, with a sentence."""
    if len(report) > MAX_REPORT:
        raise ValueError(_("A report may be at most {size} MB.").format(size=MAX_REPORT >> 20))
    html = _as_html(report)
    if not re.search(rb"(?i)</html>", html):
        raise ValueError(_("This report is cut short. Ask for it again, or for the log."))
    logs = []
    for link in _LINK.finditer(html):
        try:
            logs.append(binascii.a2b_base64(b"".join(link[1].split()), strict_mode=True))
        except binascii.Error:
            raise ValueError(
                _("The log inside this report was altered. Ask for the log.")
            ) from None
    if not logs:
        raise ValueError(_("This report carries no log, so it proves nothing. Ask for the log."))
    return logs


def _as_html(data: bytes) -> bytes:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Notepad's "Unicode"
        return data.decode("utf-16", "replace").encode()
    if b"Content-Transfer-Encoding: quoted-printable" in data[:_HEAD].partition(b"<html")[0]:
        return binascii.a2b_qp(data)  # a browser's "single file", or .mhtml
    return data
