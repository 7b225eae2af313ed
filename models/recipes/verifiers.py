"""Rebuild the shipped verification statistics: `python -m models.recipes.verifiers`."""

from authorcli.calibration.verification import Calibration
from authorcli.project.calibration_file import pack_calibration, shipped_name
from authorcli.verification.cohort import Summary
from authorcli.workflows.calibrate import fit_calibration
from authorcli.workflows.context import Context
from authorcli.workflows.verifiers import Verifier
from authorcli.workflows.writers import parse_writers
from models.recipes.data import MODELS, PAN15_LANGUAGES, PROJECT, unpacked
from models.recipes.genres import SHIPPED_GENRES, genre_texts
from models.recipes.other_languages import OTHER_LANGUAGES, Language, genre_free, transferred
from models.recipes.unseen_genres import Genre, calibration_of, unseen_trials


def main() -> None:
    context = Context(PROJECT)
    parser = context.parser(context.find_pipeline("en"))
    genres = [
        Genre.of(parse_writers(genre_texts(name), parser, context), "en") for name in SHIPPED_GENRES
    ]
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
                cases / "train", Verifier("isg", "paper"), Context(PROJECT, code)
            )
        _ship(rule.calibration, None)


def _ship(calibration: Calibration, summary: Summary | None) -> None:
    name = shipped_name(calibration.method, calibration.preset, calibration.language)
    (MODELS / name).write_bytes(pack_calibration(calibration, summary))


if __name__ == "__main__":
    main()
