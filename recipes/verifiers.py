"""Rebuild the shipped verification statistics: `python -m recipes.verifiers`."""

from authorcli.commands.calibrate import fit_calibration
from authorcli.inference.verification.calibration import Calibration
from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.reference import parse_writers
from authorcli.methods.population import AggregateStatistics
from authorcli.project.calibration_file import pack_calibration, shipped_name
from authorcli.project.context import Context
from recipes.data import MODELS, PAN15_LANGUAGES, PROJECT, unpacked
from recipes.genres import SHIPPED_GENRES, genre_texts
from recipes.other_languages import OTHER_LANGUAGES, Language, genre_free, transferred
from recipes.unseen_genres import Genre, calibration_of, unseen_trials


def main() -> None:
    context = Context(PROJECT)
    parser = context.parser(context.find_pipeline("en"))
    genres = [Genre.of(parse_writers(genre_texts(name), parser), "en") for name in SHIPPED_GENRES]
    trials, summary = unseen_trials(genres)
    _ship(calibration_of(trials, len(genres), parser.identity), summary)
    english = calibration_of(
        {n: genre_free(each) for n, each in trials.items()}, len(genres), parser.identity
    )
    languages = [Language.of(code) for code in OTHER_LANGUAGES]
    for each in languages:
        _ship(transferred(english, each, languages), each.summary)
    for code in PAN15_LANGUAGES:
        with unpacked("verification", f"pan15_{code}") as cases:
            rule = fit_calibration(
                cases / "train", VerifierChoice("isg", "paper"), Context(PROJECT, code)
            )
        _ship(rule.calibration, None)


def _ship(calibration: Calibration, summary: AggregateStatistics | None) -> None:
    name = shipped_name(calibration.method, calibration.preset, calibration.language)
    (MODELS / name).write_bytes(pack_calibration(calibration, summary))


if __name__ == "__main__":
    main()
