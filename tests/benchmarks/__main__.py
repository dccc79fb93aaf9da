"""Prints the figures in docs/performance.md. All traffic stays on the loopback address."""

import sys
from importlib import import_module

for name in sys.argv[1:] or ["pad", "judge", "review", "importing", "hosting"]:
    import_module(f"tests.benchmarks.{name}").run()
