import subprocess
import tempfile
from pathlib import Path


def steps_per_second() -> float:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "cliff")
        subprocess.run(["cc", "-O3", "-march=native", Path(__file__).with_name("cliff.c"), "-o", program], check=True)
        return float(subprocess.check_output([program]))
