import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import missing

ROOT = Path(__file__).parents[2]


def test_the_example_makes_a_first_move(server):
    if not (shutil.which("curl") and shutil.which("bash")):
        missing("curl or bash")
    [example] = re.findall(r"```bash\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    script = example.replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run(["bash", "-e", "-c", script], capture_output=True, text=True, check=True)
    [entry] = json.loads(done.stdout)["entries"]
    assert (entry["type"], entry["seat"], entry["by"]) == ("draw", 0, "player")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
