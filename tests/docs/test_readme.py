import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import missing

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_the_example_makes_a_first_move(server):
    if not (shutil.which("curl") and shutil.which("bash")):
        missing("curl or bash")
    [example] = re.findall(r"```bash\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    script = example.replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run(["bash", "-e", "-c", script], capture_output=True, text=True, check=True)
    [entry] = json.loads(done.stdout)["entries"]
    assert (entry["type"], entry["seat"], entry["by"]) == ("draw", 0, "player")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_a_row_has_as_many_cells_as_its_heading(page):
    for table in re.findall(r"(?:^\|.*\n)+", page.read_text(), re.MULTILINE):
        rows = table.replace(r"\|", "").splitlines()
        assert [row for row in rows if row.count("|") != rows[0].count("|")] == []
