"""Runs the validator beside this file. Kattis takes 42 for "valid", where that one may end with 0."""

import os
import runpy
import sys

del sys.argv[1:]
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
try:
    runpy.run_path(os.path.join(sys.path[0], "validator.py"), run_name="__main__")
except SystemExit as end:
    if end.code:
        raise
sys.exit(42)
