"""Forensic authorship attribution and verification. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from authorcli.errors import AuthorcliError as AuthorcliError
    from authorcli.reading.given import Text as Text
    from authorcli.workflows.attribute import attribute as attribute
    from authorcli.workflows.attribute import iter_attribute as iter_attribute
    from authorcli.workflows.attribute import model_inputs as model_inputs
    from authorcli.workflows.calibrate import calibrate as calibrate
    from authorcli.workflows.evaluate import evaluate as evaluate
    from authorcli.workflows.export import export as export
    from authorcli.workflows.train import train as train
    from authorcli.workflows.verify import iter_verify as iter_verify
    from authorcli.workflows.verify import verify as verify
    from authorcli.workflows.verify import verify_pan as verify_pan
else:
    _HOMES = {
        "AuthorcliError": "errors",
        "Text": "reading.given",
        **dict.fromkeys(["attribute", "iter_attribute", "model_inputs"], "workflows.attribute"),
        **dict.fromkeys(["verify", "iter_verify", "verify_pan"], "workflows.verify"),
        **{name: f"workflows.{name}" for name in ("calibrate", "evaluate", "export", "train")},
    }
    __all__ = sorted(_HOMES)

    # Each is imported on first use, so that the command line starts quickly.
    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'authorcli' has no attribute '{name}'")
        return getattr(import_module(f"authorcli.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
