"""Runs a Python target under atheris, which takes libFuzzer's arguments."""

import importlib
import sys

import atheris


def fuzz(check, module):
    """The module is imported here first, so that atheris sees its branches."""
    with atheris.instrument_imports(include=["sprouts_rl"]):
        importlib.import_module(module)
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
