"""The ranker, which chooses a control's label: its examples, its network, and its training and calibration."""
