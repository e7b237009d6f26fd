"""Runs the trained model, with onnxruntime alone."""
