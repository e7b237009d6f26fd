"""What makes an audit fit to gate a release on: fingerprints, the baseline and the team's configuration."""

from a11y_assist.gate.baseline import Baseline
from a11y_assist.gate.config import Config
from a11y_assist.gate.config_file import CONFIG_FILE, load_config

__all__ = ["CONFIG_FILE", "Baseline", "Config", "load_config"]
