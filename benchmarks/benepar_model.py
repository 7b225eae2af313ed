"""An untrained benepar model in the layout of its releases, for tests and timings."""

from pathlib import Path

import torch
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser
from transformers import AutoConfig, AutoTokenizer

from authorcli.syntax.benepar_parser import restore_special_tokens_method
from recipes.treebank import PHRASES

ENCODER = "google-t5/t5-small"
_UNARY_CHAINS = 85  # With the plain labels, about as many as the Penn Treebank has.


def build_model(folder: Path, full_size: bool) -> Path:
    """benepar_en3's architecture: T5-small, two partitioned attention layers and a chart."""
    shrunk = {"d_model": 32, "d_ff": 32, "d_kv": 8, "num_layers": 1, "num_decoder_layers": 1}
    config = AutoConfig.from_pretrained(ENCODER)
    config.update({} if full_size else shrunk)
    config.save_pretrained(folder)
    AutoTokenizer.from_pretrained(ENCODER).save_pretrained(folder)
    chains = [f"{upper}::{lower}" for upper in sorted(PHRASES) for lower in sorted(PHRASES)]
    labels = ["", *sorted(PHRASES), *chains[:_UNARY_CHAINS]]
    width = 1024 if full_size else 32
    sizes = HParams(
        use_pretrained=True, pretrained_model=ENCODER, use_chars_lstm=False, use_encoder=True,
        d_model=width, num_layers=2, num_heads=8, d_kv=width // 16, d_ff=2 * width,
        encoder_max_len=512, d_label_hidden=width // 4, d_tag_hidden=width // 4, predict_tags=True,
        morpho_emb_dropout=0.2, attention_dropout=0.2, relu_dropout=0.1, residual_dropout=0.2,
        tag_loss_scale=5.0, force_root_constituent=True,
    )  # fmt: skip
    torch.manual_seed(0)
    restore_special_tokens_method()
    parser = ChartParser(
        {"UNK": 0, "NN": 1}, {label: n for n, label in enumerate(labels)}, None, sizes, str(folder)
    )
    config.update({"benepar": parser.config})
    config.save_pretrained(folder)
    torch.save(parser.state_dict(), folder / "benepar_model.bin")
    return folder
