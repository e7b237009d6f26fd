"""How the model is made: data, the network in torch, training, export and evaluation."""

import a11y_assist  # noqa: F401 - turns telemetry off before anything here imports ONNX Runtime
