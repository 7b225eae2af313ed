"""The built-in parser's network, in torch and as ONNX."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from authorcli.runtime.arrays import Floats
from authorcli.runtime.hashing import Vocabulary
from authorcli.runtime.onnx_graph import GraphBuilder, quantised

EMBEDDING, HIDDEN, LAYERS, DROPOUT = 128, 192, 2, 0.15


class Tagger(nn.Module):
    """Scores every (side, label) for each word, and for the gap after it."""

    def __init__(
        self, features: int, labels: int, embedding: int = EMBEDDING, layers: int = LAYERS
    ) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, embedding, mode="sum")
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.lstm = nn.LSTM(embedding, HIDDEN, layers, bidirectional=True)
        self.dropout = nn.Dropout(DROPOUT)
        self.hidden = nn.Linear(4 * HIDDEN, HIDDEN)
        self.output = nn.Linear(HIDDEN, 4 * labels)

    def embed(self, features: Tensor, sentences: Sequence[list[str]]) -> Tensor:
        embedded: Tensor = self.embedding(features.flatten(0, 1))
        return embedded.view(len(features), len(sentences), -1)

    def forward(self, features: Tensor, texts: Sequence[list[str]]) -> Tensor:
        """From [word, sentence, feature], unpadded, to [sentence, step, side, label]."""
        words, sentences, _ = features.shape
        states = self.dropout(self.lstm(self.dropout(self.embed(features, texts)))[0])
        following = nn.functional.pad(states[1:], (0, 0, 0, 0, 0, 1))
        scores: Tensor = self.output(self.hidden(torch.cat([states, following], 2)).relu())
        return scores.transpose(0, 1).reshape(sentences, 2 * words, 2, -1)


def to_onnx(tagger: Tagger, vocabulary: Vocabulary, labels: list[str], columns: int) -> bytes:
    """An int8 graph that gives each step's best score and label on either side."""
    weights = {name: each.numpy() for name, each in tagger.state_dict().items()}
    graph = GraphBuilder()
    features = graph.input("features", np.int32, ["word", "sentence", columns])
    lengths = graph.input("lengths", np.int32, ["sentence"])

    states = graph(
        "ReduceSum",
        graph.gather_int8(*quantised(weights["embedding.weight"]), features),
        [2],
        keepdims=0,
    )
    for layer in range(LAYERS):
        inputs, recurrent, input_bias, recurrent_bias = (
            np.stack(
                [_onnx_gates(weights[f"lstm.{part}_l{layer}{way}"]) for way in ("", "_reverse")]
            )
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        bias = np.concatenate([input_bias, recurrent_bias], axis=1)
        states = graph(
            "LSTM", states, inputs, recurrent, bias, lengths,
            direction="bidirectional", hidden_size=HIDDEN,
        )  # fmt: skip
        states = graph("Reshape", graph("Transpose", states, perm=[0, 2, 1, 3]), [0, 0, 2 * HIDDEN])

    def linear(name: str, value: str) -> str:
        product = graph("MatMul", value, weights[f"{name}.weight"].T)
        return graph("Add", product, weights[f"{name}.bias"])

    following = graph("Pad", states, [-1, 0, 0, 1, 0, 0])
    hidden = graph("Relu", linear("hidden", graph("Concat", states, following, axis=2)))
    scores = graph("Transpose", linear("output", hidden), perm=[1, 0, 2])
    scores = graph("Reshape", scores, [0, -1, 2, len(labels)])
    shape: list[int | str] = ["sentence", "step", 2]
    graph.output("scores", graph("ReduceMax", scores, [3], keepdims=0), np.float32, shape)
    graph.output("labels", graph("ArgMax", scores, axis=3, keepdims=0), np.int64, shape)

    with tempfile.TemporaryDirectory() as folder:
        exact, eight_bit = Path(folder, "exact.onnx"), Path(folder, "eight_bit.onnx")
        onnx.save(
            graph.model({"vocabulary": vocabulary.dumps(), "labels": json.dumps(labels)}), exact
        )
        # Seven-bit weights cannot saturate on x86 processors without VNNI.
        quantize_dynamic(
            exact, eight_bit, ["LSTM", "MatMul"],
            per_channel=True, reduce_range=True, weight_type=QuantType.QInt8,
        )  # fmt: skip
        return eight_bit.read_bytes()


def _onnx_gates(weight: Floats) -> Floats:
    """torch orders the gates input, forget, cell, output; ONNX input, output, forget, cell."""
    gates = np.split(weight, 4)
    return np.concatenate([gates[0], gates[3], gates[1], gates[2]])
