from functools import partial

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from authorcli.errors import AuthorcliError
from authorcli.methods.syntax_cnn import fast_step, gpu_step
from authorcli.methods.syntax_cnn.encoding import CnnEncoder, Crop, PathTable, embedded_labels
from authorcli.methods.syntax_cnn.export import add_network
from authorcli.methods.syntax_cnn.network import PathEmbedding, SyntaxCnn
from authorcli.methods.syntax_cnn.sampling import Sampler
from authorcli.methods.syntax_cnn.trainer import Trainer
from authorcli.runtime.onnx_graph import GraphBuilder
from authorcli.runtime.onnx_sessions import open_session
from authorcli.settings import Settings
from benchmarks.plain_network import plain_scores

FAST = fast_step.max_over_windows
EXACT_GPU = partial(gpu_step.max_over_windows, search=torch.float32)
SMALL = {"characters": {"dimension": 12, "maps": 150}, "syntax": {"dimension": 7, "maps": 9}}
CONFIGURATIONS = {
    "paper": Settings.resolve("paper", {"syntax_cnn": SMALL}),
    "no positions": Settings.resolve("paper", {"syntax_cnn": SMALL | {"position_vectors": False}}),
    "default": Settings(),
}
# One-word crops, such as "I" or a comma, are shorter than every filter.
spans = st.tuples(st.integers(0, 14), st.integers(0, 90), st.sampled_from([1, 1, 2, 3, 17, 60]))


class Rig:
    def __init__(self, notes, settings):
        torch.manual_seed(0)
        self.encoder, paths = CnnEncoder.fit(notes[:10], settings), PathTable()
        self.texts = [self.encoder.encode(each, paths) for each in notes]
        self.labels = self.encoder.path_labels(paths)
        self.network = SyntaxCnn(self.encoder, settings, authors=3).eval()
        for tower in self.network.towers.values():
            # With a positive bias, a window of pure padding would win if it were let in.
            torch.nn.init.normal_(tower.bias, std=0.3)
        for shortcut in self.network.shortcuts.values():
            torch.nn.init.normal_(shortcut.votes[1:], std=0.1)
        graph = GraphBuilder()
        graph.output("scores", add_network(graph, self.network), np.float32, ["crop", 3])
        self.session = open_session(graph.model().SerializeToString())

    def batch(self, spans):
        return self.encoder.batch([Crop(self.texts[n], at, at + size) for n, at, size in spans])

    def outputs_and_gradients(self, scores):
        learned = [each for each in self.network.parameters() if each.requires_grad]
        return [scores, *torch.autograd.grad(scores.sin().sum(), learned)]


@pytest.fixture(scope="module", params=CONFIGURATIONS)
def rig(request, notes):
    return Rig(notes, CONFIGURATIONS[request.param].syntax_cnn)


@pytest.mark.parametrize("pool", [FAST, EXACT_GPU], ids=["fast step", "GPU step, on the CPU"])
@settings(max_examples=15)
@given(st.lists(spans, min_size=1, max_size=5))
def test_outputs_and_gradients_match_plain_conv1d(rig, pool, spans):
    batch = rig.batch(spans)
    ours = rig.outputs_and_gradients(rig.network(batch, rig.labels, pool))
    plain = rig.outputs_and_gradients(plain_scores(rig.network, batch, rig.labels))
    torch.testing.assert_close(ours, plain, atol=2e-5, rtol=1e-4)


@settings(max_examples=15)
@given(st.lists(spans, min_size=1, max_size=5))
def test_onnx_matches_torch_whatever_the_batch(rig, spans):
    inputs = {
        f"cnn_{name}": ids for name, ids in (rig.batch(spans) | {"paths": rig.labels}).items()
    }
    (together,) = rig.session.run(None, inputs)
    alone = [rig.network(rig.batch([span]), rig.labels, FAST)[0].detach().numpy() for span in spans]
    np.testing.assert_allclose(together, alone, atol=2e-5)


NEEDS_CUDA = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=NEEDS_CUDA)])
def test_mixed_precision_agrees_with_the_cpu_in_any_buckets(notes, device, monkeypatch):
    monkeypatch.setattr(gpu_step, "_BUCKET_WINDOWS", 400)
    rig = Rig(notes, Settings().syntax_cnn)
    batch = rig.batch([(0, 0, 60), (7, 5, 1), (12, 9, 30), (3, 2, 4)])
    exact = rig.network(batch, rig.labels, FAST)
    mixed = rig.network.to(device)(batch, rig.labels, gpu_step.max_over_windows)
    torch.testing.assert_close(mixed.cpu(), exact, atol=2e-3, rtol=2e-3)


def test_a_batch_that_does_not_fit_is_halved_and_gives_the_same_gradients(notes):
    plain = {"syntax_cnn": {"dropout": 0, "contrastive_weight": 0}}
    settings, sizes = Settings.resolve(config=plain).syntax_cnn, []

    def gradients(room):
        def pool(table, filters, rows, lengths):
            if len(rows) > room:
                raise torch.OutOfMemoryError
            sizes.append(len(rows))
            return EXACT_GPU(table, filters, rows, lengths)

        rig = Rig(notes, settings)
        trainer = Trainer(rig.network, rig.encoder, rig.labels, settings)
        trainer.pool = pool
        trainer.step([Crop(each, 0, 40) for each in rig.texts[:14]], np.arange(14) % 3)
        return [each.grad for each in rig.network.parameters()]

    torch.testing.assert_close(gradients(room=4), gradients(room=14), atol=1e-5, rtol=1e-4)
    assert set(sizes) == {3, 2, 14}
    with pytest.raises(AuthorcliError, match="too little free memory"):
        gradients(room=0)


def test_equation_1_on_the_papers_example():
    assert embedded_labels("S VP NP DT") == ["VP", "NP", "DT"]
    embedding = PathEmbedding(size=6, dimension=8, depth=4, position_vectors=True)
    (vp, np_, dt), positions = embedding.vectors[2:5], embedding.positions
    expected = vp * positions[0] + np_ * positions[1] + dt * positions[2]
    torch.testing.assert_close(embedding(torch.tensor([[2, 3, 4, 0]]))[0], expected)


@settings(max_examples=20)
@given(st.lists(st.integers(1, 19), min_size=1, max_size=8))
@torch.no_grad()
def test_lemma_2_recovers_a_path_from_its_embedding(path):
    torch.manual_seed(len(path))
    embedding = PathEmbedding(size=20, dimension=5000, depth=8, position_vectors=True)
    torch.nn.init.normal_(embedding.vectors)
    vector = embedding(torch.tensor([path + [0] * (8 - len(path))]))[0]
    b = (vector * embedding.positions[:, None] * embedding.vectors).mean(dim=2)
    assert torch.nonzero((b - 1).abs() < 0.45).tolist() == [list(each) for each in enumerate(path)]


def test_without_position_vectors_order_is_lost():
    paths = torch.tensor([[2, 3], [3, 2]])
    assert torch.allclose(*PathEmbedding(4, 8, 2, position_vectors=False)(paths))
    assert not torch.allclose(*PathEmbedding(4, 8, 2, position_vectors=True)(paths))


def test_batches_favour_no_author_for_having_more_text(notes):
    settings = Settings().syntax_cnn
    encoder, paths = CnnEncoder.fit(notes, settings), PathTable()
    authors = np.array([0] * 14 + [1])
    sampler = Sampler(
        [encoder.encode(each, paths) for each in notes], authors, settings, np.random.default_rng(0)
    )
    assert np.mean([drawn for _, drawn in sampler.epoch()]) == pytest.approx(0.5, abs=0.05)


def test_the_paper_preset_has_the_papers_settings():
    paper = Settings.resolve("paper").syntax_cnn
    towers = {name: (each.dimension, each.widths, each.maps) for name, each in paper.towers.items()}
    assert towers == {"characters": (300, (3, 4, 5), 500), "syntax": (60, (3, 4, 5), 50)}
    assert (paper.optimiser, paper.learning_rate, paper.batch_size) == ("adagrad", 1e-4, 32)
    assert (paper.dropout, paper.max_epochs, paper.crop_words) == (0.25, 300, None)
