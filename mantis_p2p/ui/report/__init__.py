"""One self-contained web page about a log, with no scripts, to send to a sceptical friend."""

from mantis_p2p.ui.report.sections import is_report, page

__all__ = ["is_report", "page"]
