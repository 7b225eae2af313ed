"""The trained network as ONNX nodes."""

import numpy as np
from torch import Tensor

from authorcli.methods.syntax_cnn.network import PathEmbedding, Shortcut, SyntaxCnn, Tower
from authorcli.runtime.arrays import Floats
from authorcli.runtime.onnx_graph import GraphBuilder


def add_network(graph: GraphBuilder, network: SyntaxCnn) -> str:
    """Declare the inputs that `CnnEncoder.inputs` makes, and return the scores [crop, author]."""
    style = [_add_tower(graph, name, tower) for name, tower in network.towers.items()]
    weight, bias = _array(network.output.weight), _array(network.output.bias)
    scores = graph("Gemm", graph("Concat", *style, axis=1), weight, bias, transB=1)
    votes = (_add_shortcut(graph, name, each) for name, each in network.shortcuts.items())
    return graph("Sum", scores, *votes)


def _add_shortcut(graph: GraphBuilder, name: str, shortcut: Shortcut) -> str:
    ids = f"cnn_{name}"
    total = graph("ReduceSum", graph("Gather", _array(shortcut.votes), ids), [1], keepdims=0)
    count = graph("ReduceSum", graph.cast(graph("Sign", ids), np.float32), [1])
    return graph("MatMul", graph("Div", total, graph("Sqrt", count)), _array(shortcut.projection))


def _add_tower(graph: GraphBuilder, name: str, tower: Tower) -> str:
    ids = graph.input(f"cnn_{name}", np.int32, ["crop", f"{name}_time"])
    table = graph.constant(_array(tower.embedding.vectors))
    if isinstance(tower.embedding, PathEmbedding):
        positions = _array(tower.embedding.positions)
        labels = graph.input("cnn_paths", np.int32, ["path", len(positions)])
        products = graph("Mul", graph("Gather", table, labels), positions)
        table = graph("ReduceSum", products, [1], keepdims=0)
    embedded = graph("Transpose", graph("Gather", table, ids), perm=[0, 2, 1])
    present = graph("Unsqueeze", graph.cast(graph("Sign", ids), np.float32), [1])
    pooled = []
    biases = np.split(_array(tower.bias), len(tower.filters))
    for filters, bias in zip(map(_array, tower.filters), biases, strict=True):
        edge = filters.shape[1] - 1
        responses = graph("Conv", embedded, filters.transpose(0, 2, 1), bias, pads=[edge, edge])
        # After ReLU, zeroing the windows that lie wholly in padding keeps them from winning.
        inside = graph("Pad", present, [0, 0, edge, 0, 0, 0], np.float32(1))
        kept = graph("Mul", graph("Relu", responses), inside)
        pooled.append(graph("ReduceMax", kept, [2], keepdims=0))
    return graph("Concat", *pooled, axis=1)


def _array(parameter: Tensor) -> Floats:
    return parameter.detach().cpu().numpy()
