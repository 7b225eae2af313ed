"""Opening ONNX graphs in onnxruntime."""

import os

import onnxruntime

from authorcli.errors import AuthorcliError, check_choice
from authorcli.runtime.choices import Device

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_FATAL_ONLY = 4
_EXTERNAL_DATA_FOLDER = "session.model_external_initializers_file_folder_path"


def has_cuda() -> bool:
    return _CUDA in onnxruntime.get_available_providers()


def uses_cuda(session: onnxruntime.InferenceSession) -> bool:
    return _CUDA in session.get_providers()


def open_session(graph: bytes, device: Device = "cpu") -> onnxruntime.InferenceSession:
    check_choice("device", device, Device)
    options = onnxruntime.SessionOptions()
    # The graphs are small, so cores are better spent on different texts.
    options.intra_op_num_threads = 1
    options.log_severity_level = _FATAL_ONLY
    # A graph may name other files to read weights from; this leaves it nowhere to find them.
    options.add_session_config_entry(_EXTERNAL_DATA_FOLDER, os.devnull)
    use_cuda = device != "cpu" and has_cuda()
    providers = [(_CUDA, {"use_tf32": 0}), _CPU] if use_cuda else [_CPU]
    session = onnxruntime.InferenceSession(graph, options, providers)
    # onnxruntime falls back to the CPU when its CUDA build finds no device.
    if device == "cuda" and not uses_cuda(session):
        raise AuthorcliError(
            "onnxruntime has no CUDA device here; use --device cpu, "
            "or replace the onnxruntime package with onnxruntime-gpu."
        )
    return session


def metadata(session: onnxruntime.InferenceSession) -> dict[str, str]:
    return dict(session.get_modelmeta().custom_metadata_map)
