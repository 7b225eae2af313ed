"""The folder for what all of a user's projects share. It never holds their texts."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PIPELINES, BENEPAR, LANGUAGES = "pipelines", "benepar", "languages"


def cache_folder() -> Path:
    return Path(os.environ.get("AUTHORCLI_CACHE") or user_cache_path("authorcli"))
