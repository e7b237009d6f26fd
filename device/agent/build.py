"""Compiles the agent, for a JVM or into the dex that ships."""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from a11y_assist.adb.agent import DEX, MAIN_CLASS

FOLDER = Path(__file__).parent
DIGESTS = FOLDER / "built.sha256"
"""Ties the shipped dex to the source that it was built from, so that a test needs no dx to find it stale."""

HAS_JDK = shutil.which("javac") is not None


def compile_classes(classes: Path) -> None:
    """Compiles the agent and the fake framework, whose signatures are Android's, into a folder."""
    options = ["--release", "8", "-g:none", "-nowarn", "-encoding", "UTF-8", "-d", str(classes)]
    subprocess.run(["javac", *options, *map(str, _sources())], check=True)


def jvm_command(classes: Path, scene: Path, api_level: int = 34) -> list[str]:
    """Returns the command that runs the agent on the fake framework, which shows the dump in `scene`."""
    quick_start = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
    return ["java", *quick_start, f"-Dscene={scene}", f"-Dapi={api_level}", "-cp", str(classes), MAIN_CLASS]


def build_dex(dx_jar: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        compile_classes(Path(folder))
        own = sorted(path.relative_to(folder).as_posix() for path in Path(folder, "a11yassist").rglob("*.class"))
        dx = ["java", "-cp", str(dx_jar.resolve()), "com.android.dx.command.Main"]
        subprocess.run([*dx, "--dex", "--min-sdk-version=24", "--output=agent.dex", *own], cwd=folder, check=True)
        return Path(folder, "agent.dex").read_bytes()


def digests() -> str:
    source = hashlib.sha256("".join(path.read_text("utf-8") for path in _sources()).encode())
    return f"{source.hexdigest()}  source\n{hashlib.sha256(DEX.read_bytes()).hexdigest()}  {DEX.name}\n"


def _sources() -> list[Path]:
    return sorted(FOLDER.rglob("*.java"), key=Path.as_posix)
