"""Opening ONNX graphs in onnxruntime."""

import os

import onnxruntime

from authorcli.choices import Device
from authorcli.errors import AuthorcliError

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_FATAL_ONLY = 4
_EXTERNAL_DATA_FOLDER = "session.model_external_initializers_file_folder_path"


def open_session(
    graph: bytes, device: Device = "cpu", threads: int = 0
) -> onnxruntime.InferenceSession:
    """Zero threads means one per core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = _FATAL_ONLY
    # Idle workers would otherwise spin on the cores that spaCy is parsing with.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # A graph may name other files to read weights from; this leaves it nowhere to find them.
    options.add_session_config_entry(_EXTERNAL_DATA_FOLDER, os.devnull)
    use_cuda = device != "cpu" and _CUDA in onnxruntime.get_available_providers()
    providers = [(_CUDA, {"use_tf32": 0}), _CPU] if use_cuda else [_CPU]
    session = onnxruntime.InferenceSession(graph, options, providers)
    # onnxruntime falls back to the CPU when its CUDA build finds no device.
    if device == "cuda" and _CUDA not in session.get_providers():
        raise AuthorcliError(
            "onnxruntime has no CUDA device here; use --device cpu, "
            "or replace the onnxruntime package with onnxruntime-gpu."
        )
    return session


def metadata(session: onnxruntime.InferenceSession) -> dict[str, str]:
    return dict(session.get_modelmeta().custom_metadata_map)
