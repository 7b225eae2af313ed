import re
from pathlib import Path

from authorcli.settings import Settings

DOCS = Path(__file__).parents[1] / "docs"


def test_every_setting_is_documented():
    documented = re.findall(
        r"^\| `(\w+\.\w+)`", (DOCS / "settings.md").read_text(encoding="utf-8"), re.M
    )
    assert sorted(documented) == sorted(
        f"{name}.{key}" for name, section in Settings() for key, _ in section
    )
