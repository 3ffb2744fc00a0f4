"""The commands of docs/guide.md, as they stand there."""

import json
import re
import shlex
import shutil
from pathlib import Path

from conftest import require_hub

ROOT = Path(__file__).parents[1]


def test_the_guide_leads_from_an_export_to_highlights(in_process, tmp_path, mini_lm):
    require_hub("sentence-transformers/all-MiniLM-L12-v2")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    commands = re.findall(r"(?m)^lexspan (.+)", (ROOT / "docs/guide.md").read_text(encoding="utf-8"))
    untrained, _, agreement, _, suggested, _ = (in_process(*shlex.split(command)) for command in commands)
    assert "Housing and residential tenancies" in untrained
    assert "behind on rent" in agreement
    assert suggested.splitlines()[1].split()[0] == "Housing"
    spans = json.loads((tmp_path / "highlights.jsonl").read_bytes())["spans"]
    assert "landlord" in max(spans, key=lambda span: span["score"])["text"]
