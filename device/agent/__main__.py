"""`python -m device.agent`: rebuild the agent's dex."""

from pathlib import Path
from typing import Annotated

import typer

from a11y_assist.adb.agent import DEX
from device.agent.build import DIGESTS, build_dex, digests


def main(
    dx: Annotated[Path, typer.Option(exists=True, help="dx.jar, from Debian 11's dalvik-exchange.")] = Path(
        "/usr/share/java/com.android.dx.jar"
    ),
) -> None:
    """Build the dex that ships. JDK 17 and dx 1.16 give the same bytes each time."""
    DEX.write_bytes(build_dex(dx))
    DIGESTS.write_text(digests(), "utf-8")
    print(digests(), end="")


if __name__ == "__main__":
    typer.run(main)
