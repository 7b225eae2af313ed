"""Forensic authorship attribution and verification. See docs/python.md and docs/plugins.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from authorcli.attribution.methods import AttributionMethod as AttributionMethod
    from authorcli.cli.invocation import Invocation as Invocation
    from authorcli.cli.invocation import ReadingInvocation as ReadingInvocation
    from authorcli.errors import AuthorcliError as AuthorcliError
    from authorcli.reading.extract import Extract as Extract
    from authorcli.reading.files import decode as decode
    from authorcli.reading.given import Text as Text
    from authorcli.reading.given import as_paths as as_paths
    from authorcli.records import Failure as Failure
    from authorcli.syntax.parse import Parse as Parse
    from authorcli.verification.methods import VerificationMethod as VerificationMethod
    from authorcli.workflows.attribute import attribute as attribute
    from authorcli.workflows.attribute import iter_attribute as iter_attribute
    from authorcli.workflows.attribute import model_inputs as model_inputs
    from authorcli.workflows.calibrate import calibrate as calibrate
    from authorcli.workflows.evaluate import evaluate as evaluate
    from authorcli.workflows.export import export as export
    from authorcli.workflows.inspect import inspect as inspect
    from authorcli.workflows.parse import parse as parse
    from authorcli.workflows.train import train as train
    from authorcli.workflows.verify import iter_verify as iter_verify
    from authorcli.workflows.verify import verify as verify
    from authorcli.workflows.verify import verify_pan as verify_pan
else:
    _NAMES_BY_MODULE = {
        "errors": ["AuthorcliError"],
        "records": ["Failure"],
        "reading.given": ["Text", "as_paths"],
        "workflows.train": ["train"],
        "workflows.attribute": ["attribute", "iter_attribute", "model_inputs"],
        "workflows.verify": ["verify", "iter_verify", "verify_pan"],
        "workflows.evaluate": ["evaluate"],
        "workflows.calibrate": ["calibrate"],
        "workflows.export": ["export"],
        "workflows.inspect": ["inspect"],
        "workflows.parse": ["parse"],
        "attribution.methods": ["AttributionMethod"],
        "verification.methods": ["VerificationMethod"],
        "syntax.parse": ["Parse"],
        "reading.extract": ["Extract"],
        "reading.files": ["decode"],
        "cli.invocation": ["Invocation", "ReadingInvocation"],
    }
    _HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
    __all__ = sorted(_HOMES)

    # Each is imported on first use, so that the command line starts quickly.
    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'authorcli' has no attribute '{name}'")
        return getattr(import_module(f"authorcli.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
