"""A network's training schedule. It is saved after each epoch, and resumes exactly."""

import json
from dataclasses import asdict, dataclass

import numpy as np
import torch
from torch import Tensor

from authorcli.errors import AuthorcliError
from authorcli.methods.members import TrainingEnvironment
from authorcli.methods.syntax_cnn.encoding import Encoded
from authorcli.methods.syntax_cnn.sampling import Sampler
from authorcli.methods.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.methods.syntax_cnn.trainer import Trainer
from authorcli.runtime.arrays import Array, Floats, Ints

_FINAL_PASS_SHARE = 0.3


@dataclass
class _Position:
    epoch: int = 0
    best_epoch: int = 0
    best_loss: float = np.inf
    final_epochs: int = 0


class TrainingSchedule:
    def __init__(
        self,
        name: str,
        trainer: Trainer,
        random: np.random.Generator,
        settings: SyntaxCnnSettings,
        environment: TrainingEnvironment,
    ) -> None:
        self._name, self._trainer, self._random, self._settings = name, trainer, random, settings
        self._progress, self._checkpoints = environment.progress, environment.checkpoints
        self._at, self._best = _Position(), dict[str, Tensor]()
        self._held_out: Floats = np.empty(0)
        if saved := self._checkpoints.load(name):
            self._restore(saved)
            self._progress.announce(f"Resuming the Syntax-CNN after epoch {self._at.epoch}.")

    def train_and_score(
        self, sampler: Sampler, validation: tuple[list[Encoded], Ints], probes: list[Encoded]
    ) -> Floats:
        """Leave the trainer at its best epoch, and return its scores for the probes."""
        if not self._held_out.size:
            self._train_until_stale(sampler, validation)
            if not self._best:
                raise AuthorcliError(
                    "Training diverged; lower syntax_cnn.learning_rate in the settings."
                )
            self._trainer.averaged.load_state_dict(self._best)
            self._trainer.network.load_state_dict(self._best)
            self._best, self._held_out = {}, self._trainer.scores(probes)
            self._save()
        return self._held_out

    def final_pass(self, sampler: Sampler) -> None:
        epochs = max(round(_FINAL_PASS_SHARE * self._at.best_epoch), 1) - self._at.final_epochs
        with self._progress.task("Syntax-CNN, on all texts", epochs * sampler.steps) as advance:
            for _ in range(epochs):
                for loss in self._trainer.train(sampler):
                    advance(1, f"loss {loss:.3f}")
                self._at.final_epochs += 1
                self._save()

    def _train_until_stale(self, sampler: Sampler, validation: tuple[list[Encoded], Ints]) -> None:
        at, settings, trainer, status = self._at, self._settings, self._trainer, ""
        steps = (settings.max_epochs - at.epoch) * sampler.steps
        with self._progress.task("Syntax-CNN", steps) as advance:
            while at.epoch < min(settings.max_epochs, at.best_epoch + settings.patience):
                for loss in trainer.train(sampler):
                    advance(1, f"loss {loss:.3f}{status}")
                result = trainer.validate(*validation)
                at.epoch += 1
                if result.loss < at.best_loss - settings.min_improvement:
                    at.best_loss, at.best_epoch = result.loss, at.epoch
                    self._best = {k: v.clone() for k, v in trainer.averaged.state_dict().items()}
                self._save()
                status = f", validation accuracy {result.accuracy:.1%}"
                self._progress.note(
                    f"epoch {at.epoch}: loss {loss:.3f}, validation loss {result.loss:.3f}{status}"
                )

    def _save(self) -> None:
        parts = self._trainer.state() | {"best": self._best, "torch": {"": torch.get_rng_state()}}
        arrays = {
            f"{part}/{name}": each.cpu().numpy()
            for part, tensors in parts.items()
            for name, each in tensors.items()
        }
        facts = json.dumps([asdict(self._at), self._random.bit_generator.state])
        self._checkpoints.save(
            self._name, arrays | {"facts": np.array(facts), "held_out": self._held_out}
        )

    def _restore(self, saved: dict[str, Array]) -> None:
        position, self._random.bit_generator.state = json.loads(saved.pop("facts").item())
        self._at, self._held_out = _Position(**position), saved.pop("held_out")
        parts: dict[str, dict[str, Tensor]] = {}
        for key, array in saved.items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = torch.from_numpy(array)
        self._best = parts.pop("best", {})
        torch.set_rng_state(parts.pop("torch")[""])
        self._trainer.restore(parts)
