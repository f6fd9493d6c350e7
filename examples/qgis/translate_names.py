"""A QGIS Processing script that translates the names of a layer's features."""

from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsFeatureRequest,
    QgsField,
    QgsFields,
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingException,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterString,
    QgsProcessingUtils,
)
from qgis.PyQt.QtCore import QVariant

import geolect

ADDED = {
    "translation": QVariant.String,
    "confidence": QVariant.Double,
    "status": QVariant.String,
    "source": QVariant.String,
    "best_guess": QVariant.String,
}


class TranslateNames(QgsProcessingAlgorithm):  # type: ignore[misc]
    """Copies a layer with each name's `translation`. A doubtful one is only the `best_guess`."""

    def name(self) -> str:
        return "geolect_translate"

    def displayName(self) -> str:
        return "Translate place names (geolect)"

    def shortHelpString(self) -> str:
        return f"{self.__doc__} A field such as name:en gives the translations that are known."

    def createInstance(self) -> "TranslateNames":
        return TranslateNames()

    def initAlgorithm(self, config: Any = None) -> None:
        field = QgsProcessingParameterField
        for parameter in (
            QgsProcessingParameterFeatureSource("INPUT", "Places", [QgsProcessing.TypeVector]),
            field("NAME", "Name", "name", parentLayerParameterName="INPUT", type=field.String),
            QgsProcessingParameterString("TO", "Language, such as en or zh-Hant", "en"),
            QgsProcessingParameterFile("MODEL", "Model mined from photos", optional=True),
            QgsProcessingParameterFeatureSink("OUTPUT", "Translated"),
        ):
            self.addParameter(parameter)

    def processAlgorithm(self, parameters: Any, context: Any, feedback: Any) -> dict[str, str]:
        source = self.parameterAsSource(parameters, "INPUT", context)
        name, to = (self.parameterAsString(parameters, key, context) for key in ("NAME", "TO"))
        path = self.parameterAsFile(parameters, "MODEL", context)
        unchecked = source.FlagSkipGeometryValidityChecks
        features = list(source.getFeatures(QgsFeatureRequest(), unchecked))

        # QGIS's NULL is false, and is not None.
        known = [it for it in source.fields().names() if it.lower().startswith(("name:", "name_"))]
        places = {it: [feature[it] or None for feature in features] for it in [name, *known]}
        wgs_84 = QgsCoordinateReferenceSystem("EPSG:4326")
        transform = QgsCoordinateTransform(source.sourceCrs(), wgs_84, context.transformContext())
        places["wkt"] = [_position(feature.geometry(), transform) for feature in features]

        def show(stage: str, done: int, total: int) -> None:
            if feedback.isCanceled():
                raise QgsProcessingException("Cancelled")
            if stage == "translating":
                feedback.setProgress(100 * done / max(len(features), 1))

        try:
            names = geolect.TagTranslator.load(path) if path else geolect.TagTranslator.world()
            answers = names.translate(places, to, name_column=name, progress=show)
        except (geolect.GeolectError, OSError) as error:
            raise QgsProcessingException(str(error)) from error

        added = QgsFields()
        for column, kind in ADDED.items():
            added.append(QgsField(column, kind))
        fields = QgsProcessingUtils.combineFields(source.fields(), added)
        sink, output = self.parameterAsSink(
            parameters, "OUTPUT", context, fields, source.wkbType(), source.sourceCrs()
        )
        for row, feature in enumerate(features):
            feature.setAttributes(feature.attributes() + [answers[it][row] for it in ADDED])
        if not sink.addFeatures(features):
            raise QgsProcessingException(self.writeFeatureError(sink, parameters, "OUTPUT"))
        return {"OUTPUT": output}


def _position(geometry: Any, transform: Any) -> str | None:
    point = geometry.pointOnSurface()
    if point.isEmpty():
        return None
    point.transform(transform)
    return str(point.asWkt())
