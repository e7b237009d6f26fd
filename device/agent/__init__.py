"""The on-device agent's Java source (`src/`), the fake Android that it is compiled and tested on, and its build."""
