"""Installs the zip as Preferences does, and runs the tests beside this file."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from support import install  # noqa: E402

archive, *names = sys.argv[sys.argv.index("--") + 1 :]
install(archive)
loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{name}*" for name in names] or None
result = unittest.TextTestRunner().run(loader.discover(str(Path(__file__).parent)))
if not (result.wasSuccessful() and result.testsRun):
    raise RuntimeError("the tests failed")
