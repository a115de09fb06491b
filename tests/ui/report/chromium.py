"""Real Chromium, which opens pages side by side at a phone's width and says what they became."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from tests.needs import need

FLAGS = (
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files", "--dump-dom",
)  # fmt: skip
INSPECTOR = """<script>
onload = () => {
  const found = [...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument, all = query => [...page.querySelectorAll(query)];
    all("details").forEach(each => each.open = true);
    return {
      title: page.title,
      language: page.documentElement.lang,
      tags: all("*").map(each => each.localName),
      attributes: all("*").flatMap(each => each.getAttributeNames()),
      links: all("a:not([download])").map(each => each.getAttribute("href").slice(1))
        .map(id => !!page.getElementById(id)),
      downloads: all("a[download]").map(each => each.href),
      order: all("header, section").map(each => each.id),
      histograms: all(".luck svg").map(svg => svg.querySelectorAll(".beyond").length),
      fetched: frame.contentWindow.performance.getEntriesByType("resource").length,
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      font: frame.contentWindow.getComputedStyle(page.body).fontFamily,
      text: Object.fromEntries(all("header, section").map(s => [s.id || "header", s.innerText])),
      lines: all("figure polyline").map(each => [each.points.length, each.getBBox().width]),
      orders: all("ol.order").map(list => [...list.children].map(each => each.innerText)),
    };
  });
  document.body.textContent = JSON.stringify(found);
};
</script>"""
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


@pytest.fixture(scope="session")
def browser():
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    need(found, "Chromium or Chrome")
    return found


def inspect(browser, pages, folder):
    """What each of `pages`, which are files in `folder`, holds once it is loaded."""
    frames = "".join(f'<iframe width=360 src="{page.name}"></iframe>' for page in pages)
    inspector = folder / "inspector.html"
    inspector.write_text(f"<meta charset=utf-8>{INSPECTOR}<body>{frames}", encoding="utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *FLAGS, *as_root, f"--user-data-dir={folder / 'profile'}"]
    done = subprocess.run([*command, inspector.as_uri()], capture_output=True, timeout=300)
    body = re.search(r"<body>(\[.*\])</body>", done.stdout.decode(), re.DOTALL)
    assert body, done.stderr.decode()
    return json.loads(html.unescape(body[1]))
