import os
import re
import subprocess
import sys
from pathlib import Path

from tests import postgres
from tests.management.test_serve import fetch
from tests.server import Server

ROOT = Path(__file__).parents[2]


def test_the_wheel_serves_from_any_folder_with_only_its_own_dependencies(tmp_path):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    extra = "[postgres]" if postgres.VARIABLE in os.environ else ""
    install = ["install", "--no-compile", "-c", ROOT / "constraints.txt", f"{wheel}{extra}"]
    subprocess.run([*pip, "--python", venv / "bin" / "python", *install], check=True)

    with Server(tmp_path / "data", command=venv / "bin" / "scorekeeper") as server:
        page = fetch(server.link)
        assert "Start game" in page
        assert "Spiel starten" in fetch(server.origin, **{"Accept-Language": "de"})
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert files
        assert all(fetch(server.origin + path) for path in files)
