"""Opens an ONNX network on the GPU or the CPU."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from a11y_assist.errors import BadInput, MissingTool

_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_GPU_INSTALL = 'pip uninstall -y onnxruntime && pip install "onnxruntime-gpu[cuda,cudnn]"'


class Network:
    def __init__(self, path: Path, provider: str = "auto") -> None:
        """Loads the network. `provider` is auto, cpu or cuda."""
        try_cuda = provider != "cpu" and _CUDA in onnxruntime.get_available_providers()
        if try_cuda:
            onnxruntime.preload_dlls()  # finds the CUDA libraries that pip installed
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A screen is too small a job for threads to pay; folders use one process a core instead.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # it keeps a plan for every shape seen, for ever
        # Searching for the best convolution would be repeated for each new number of crops.
        cuda = [(_CUDA, {"use_tf32": "0", "cudnn_conv_algo_search": "HEURISTIC"})] if try_cuda else []
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=[*cuda, _CPU])
        except Exception as error:  # onnxruntime's errors share no base class
            raise BadInput(f"{path} is missing or no ONNX model. Reinstall, or check --model.") from error
        self.provider = "cuda" if _CUDA in self._session.get_providers() else "cpu"
        if provider == "cuda" and self.provider != "cuda":
            cause = "found no working GPU and CUDA runtime" if try_cuda else "is the CPU build"
            raise MissingTool(f"--provider cuda: this onnxruntime {cause}. Run `{_GPU_INSTALL}`, or use the CPU.")
        self.metadata: Mapping[str, str] = self._session.get_modelmeta().custom_metadata_map
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._outputs = [entry.name for entry in self._session.get_outputs()]

    def __call__(self, arrays: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
        values = self._session.run(None, {name: arrays[name] for name in self._inputs})
        return dict(zip(self._outputs, values, strict=True))
