"""Forensic authorship attribution and verification. See docs/python.md and docs/plugins.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from authorcli.cli.invocation import Invocation as Invocation
    from authorcli.cli.invocation import ReadingInvocation as ReadingInvocation
    from authorcli.commands.attribute import attribute as attribute
    from authorcli.commands.attribute import iter_attribute as iter_attribute
    from authorcli.commands.attribute import model_inputs as model_inputs
    from authorcli.commands.calibrate import calibrate as calibrate
    from authorcli.commands.evaluate import evaluate as evaluate
    from authorcli.commands.export import export as export
    from authorcli.commands.inspect import inspect as inspect
    from authorcli.commands.parse import parse as parse
    from authorcli.commands.train import train as train
    from authorcli.commands.verify import iter_verify as iter_verify
    from authorcli.commands.verify import verify as verify
    from authorcli.commands.verify import verify_pan as verify_pan
    from authorcli.errors import AuthorcliError as AuthorcliError
    from authorcli.evidence.files import Extract as Extract
    from authorcli.evidence.files import decode as decode
    from authorcli.evidence.sources import Text as Text
    from authorcli.evidence.sources import as_paths as as_paths
    from authorcli.methods.attributors import AttributionMethod as AttributionMethod
    from authorcli.methods.attributors import Attributor as Attributor
    from authorcli.methods.population import Population as Population
    from authorcli.methods.verifiers import PairScorer as PairScorer
    from authorcli.methods.verifiers import VerificationMethod as VerificationMethod
    from authorcli.records import Failure as Failure
    from authorcli.style.profiles import Profile as Profile
    from authorcli.style.representation import Representation as Representation
    from authorcli.syntax.parse import Parse as Parse
else:
    _NAMES_BY_MODULE = {
        "errors": ["AuthorcliError"],
        "records": ["Failure"],
        "evidence.files": ["Extract", "decode"],
        "evidence.sources": ["Text", "as_paths"],
        "syntax.parse": ["Parse"],
        "style.representation": ["Representation"],
        "style.profiles": ["Profile"],
        "methods.attributors": ["AttributionMethod", "Attributor"],
        "methods.population": ["Population"],
        "methods.verifiers": ["PairScorer", "VerificationMethod"],
        "commands.train": ["train"],
        "commands.attribute": ["attribute", "iter_attribute", "model_inputs"],
        "commands.verify": ["verify", "iter_verify", "verify_pan"],
        "commands.evaluate": ["evaluate"],
        "commands.calibrate": ["calibrate"],
        "commands.export": ["export"],
        "commands.inspect": ["inspect"],
        "commands.parse": ["parse"],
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
