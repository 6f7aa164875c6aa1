"""Write docs/reference/settings.md from the settings' own declarations."""

import json
from pathlib import Path

from pondlight.scenes import SCENES

PAGE = Path(__file__).parents[1] / "docs/reference/settings.md"
INTRODUCTION = """# Settings

Change one with `--set NAME=VALUE`, a `--config` file, the Tab panel or
[OSC](osc.md#osc-in). `python scripts/settings_page.py` writes this page.
"""


def page() -> str:
    lines = [INTRODUCTION]
    for scene in SCENES.values():
        lines += [
            f"## {scene.name}",
            "",
            "| Setting | Default | Allowed | Meaning |",
            "|---" * 4 + "|",
        ]
        for name, it in scene.settings.declarations().items():
            default = json.dumps(it.default, ensure_ascii=False).removesuffix(".0")
            lines.append(f"| `{name}` | {default} | {it.allowed} | {it.meaning} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
