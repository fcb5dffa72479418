"""`python -m tests.docs` writes the pages that are made from the command tree and the rules data."""

from tests.docs.pages import DOCS, PAGES

for name, page in PAGES.items():
    (DOCS / name).write_text(page(), encoding="utf-8")
