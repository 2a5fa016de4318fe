"""Run every benchmark, or those named, and print Markdown tables. It needs Linux.

python bootstrap.py python benchmarks [paper] [commands] [ratios] [scale] [forest] [ranking]
"""

import runpy
import sys
from pathlib import Path

NAMES = ("paper", "commands", "ratios", "scale", "forest", "ranking")

chosen, sys.argv[1:] = sys.argv[1:] or NAMES, []
if not set(chosen) <= set(NAMES):
    sys.exit(__doc__)
sys.path.append(str(Path(__file__).parents[1] / "tests"))  # For the loopback server.
for name in chosen:
    runpy.run_module(name, run_name="__main__")
