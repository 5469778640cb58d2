"""Starts the installed `teach` on the given tables, and fetches its page and the page's files."""

import html
import re
import subprocess
import sys
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open
command = [sys.executable, "-m", "pattern_bounds", "teach", *sys.argv[1:], "--no-open"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = next(line for line in server.stdout if line.startswith("http://127.0.0.1:"))
        with fetch(address.strip(), timeout=60) as answer:
            page, address = answer.read().decode(), answer.url
        files = re.findall(r'(?:src|href)="([^"]*\.(?:css|js)\b[^"]*)"', page)
        assert files, "The page names no style sheet or script."
        for name in files:
            assert fetch(urljoin(address, html.unescape(name)), timeout=60).read()
    finally:
        server.terminate()
print(f"teach served its page and {len(files)} files.")
