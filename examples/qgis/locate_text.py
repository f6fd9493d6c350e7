"""A QGIS Processing script that locates each feature of a layer from its text."""

from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureRequest,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsPointXY,
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingException,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterNumber,
    QgsProcessingUtils,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QVariant

import geolect

ADDED = {
    "expected_error_km": QVariant.Double,
    "radius_km": QVariant.Double,
    "status": QVariant.String,
    "place": QVariant.String,
}


class LocateText(QgsProcessingAlgorithm):  # type: ignore[misc]
    """Gives each row a point in WGS 84, or none and the reason in `status`."""

    def name(self) -> str:
        return "geolect_locate"

    def displayName(self) -> str:
        return "Locate text (geolect)"

    def shortHelpString(self) -> str:
        return f"{self.__doc__} Without a model, it finds the place that a text is about."

    def createInstance(self) -> "LocateText":
        return LocateText()

    def initAlgorithm(self, config: Any = None) -> None:
        field, number = QgsProcessingParameterField, QgsProcessingParameterNumber
        for parameter in (
            QgsProcessingParameterFeatureSource("INPUT", "Posts", [QgsProcessing.TypeVector]),
            field("TEXT", "Text", parentLayerParameterName="INPUT", type=field.String),
            QgsProcessingParameterFile("MODEL", "Model", optional=True),
            number("MAX_ERROR", "Largest expected error (km)", number.Double, None, True, 0),
            QgsProcessingParameterFeatureSink("OUTPUT", "Located", QgsProcessing.TypeVectorPoint),
        ):
            self.addParameter(parameter)

    def processAlgorithm(self, parameters: Any, context: Any, feedback: Any) -> dict[str, str]:
        source = self.parameterAsSource(parameters, "INPUT", context)
        text = self.parameterAsString(parameters, "TEXT", context)
        path = self.parameterAsFile(parameters, "MODEL", context)
        has_limit = parameters.get("MAX_ERROR") is not None
        limit = self.parameterAsDouble(parameters, "MAX_ERROR", context) if has_limit else None
        try:
            model = geolect.GridModel.load(path) if path else geolect.GridModel.world()
        except (geolect.GeolectError, OSError) as error:
            raise QgsProcessingException(str(error)) from error

        added = QgsFields()
        for name, kind in ADDED.items():
            added.append(QgsField(name, kind))
        fields = QgsProcessingUtils.combineFields(source.fields(), added)
        wgs_84 = QgsCoordinateReferenceSystem("EPSG:4326")
        sink, output = self.parameterAsSink(
            parameters, "OUTPUT", context, fields, QgsWkbTypes.Point, wgs_84
        )
        # Only the text is used, so a feature's own geometry may be invalid.
        features = source.getFeatures(QgsFeatureRequest(), source.FlagSkipGeometryValidityChecks)
        total = max(source.featureCount(), 1)
        for done, feature in enumerate(features):
            if feedback.isCanceled():
                break
            # QGIS's NULL is false, and is not None.
            answer = model.locate(feature[text] or None, max_error_km=limit)
            located = QgsFeature(fields)
            located.setAttributes(feature.attributes() + [getattr(answer, it) for it in ADDED])
            if answer.status == "ok":
                located.setGeometry(QgsGeometry.fromPointXY(QgsPointXY(answer.lon, answer.lat)))
            if not sink.addFeature(located):
                raise QgsProcessingException(self.writeFeatureError(sink, parameters, "OUTPUT"))
            feedback.setProgress(100 * done / total)
        return {"OUTPUT": output}
