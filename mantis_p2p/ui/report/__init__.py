"""One self-contained web page about a log, with no scripts, to send to a sceptical friend."""

from mantis_p2p.storage.report_logs import is_report
from mantis_p2p.ui.report.sections import page

__all__ = ["is_report", "page"]
