"""Runs a Processing script as the toolbox does, headless: run_in_qgis.py SCRIPT NAME=VALUE..."""

import sys

from qgis.core import Qgis, QgsApplication

application = QgsApplication([], False)
application.initQgis()
sys.path.append(f"{application.pkgDataPath()}/python/plugins")

# Processing is a plugin, which is on the path only now.
import processing  # noqa: E402
from processing.script.ScriptUtils import loadAlgorithm  # noqa: E402

algorithm = loadAlgorithm("script", sys.argv[1]).create()
processing.run(algorithm, dict(argument.split("=", 1) for argument in sys.argv[2:]))
print("QGIS", Qgis.QGIS_VERSION)
