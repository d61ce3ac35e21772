"""Fails if a target imports anything that the table in docs/architecture.md does not allow it."""

import re
import sys
from pathlib import Path

ROOT: Path = Path(__file__).parents[1]


def allowed_imports() -> dict[str, set[str]]:
    rows = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    return {target: set(re.findall(r"\w+", imports)) for target, imports in rows}


def violations() -> list[str]:
    allowed = allowed_imports()
    found = []
    for file in sorted((ROOT / "Sources").rglob("*.swift")):
        target, text = file.relative_to(ROOT / "Sources").parts[0], file.read_text()
        for module in re.findall(r"^(?:@?\w+ )*import (\w+)", text, re.MULTILINE):
            if module.removeprefix("Segue") not in allowed.get(target, set()):
                found.append(f"{file.relative_to(ROOT)}: {target} may not import {module}")
        if target != "SegueKit" and re.search(r"^\s*public ", text, re.MULTILINE):
            found.append(f"{file.relative_to(ROOT)}: only SegueKit may be public")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(violations()) or 0)
