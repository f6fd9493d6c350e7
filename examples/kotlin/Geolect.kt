// A wrapper to copy into an app, with geolect_jni.c. It uses nothing that Android lacks.
package geolect

import java.io.Closeable
import java.nio.ByteBuffer
import java.util.concurrent.locks.ReentrantReadWriteLock
import kotlin.concurrent.read
import kotlin.concurrent.write

/** A position in degrees. */
data class LatLon(
    val lat: Double,
    val lon: Double,
)

/** Where a post is probably from. The truth is within [radiusKm] nine times in ten. */
data class Estimate(
    val location: LatLon,
    val expectedErrorKm: Double,
    val radiusKm: Double,
)

/** The members of `geolect_place_kind`, in their order. A state is a [REGION]. */
enum class PlaceKind {
    OTHER,
    COUNTRY,
    REGION,
    COUNTY,
    TOWN,
    DISTRICT,
    NEIGHBOURHOOD,
    STATION,
    STOP,
    STREET,
    LANDMARK,
    PARK,
    NATURE,
    BUSINESS,
    CONTINENT,
    INFORMAL_REGION,
}

/** A place that a text names as `text.substring(start, end)`. [country] is an ISO 3166-1 alpha-2 code. */
data class NamedPlace(
    val start: Int,
    val end: Int,
    val name: String,
    val kind: PlaceKind,
    val country: String?,
    val state: String?,
    val geonamesId: Long?,
    val location: LatLon,
    val radiusKm: Double,
    val confidence: Double,
)

/** A call that failed. [status] is one of the errors in geolect.h. */
class GeolectException(
    val status: Int,
    message: ByteArray,
) : RuntimeException(message.decodeToString())

/**
 * Locates posts with the model in a direct buffer, from its position to its limit. The bytes are used
 * in place, and must not change. Threads may share a model.
 */
class GridModel(
    buffer: ByteBuffer,
) : Closeable {
    private val handle = Handle(Native.openModel(buffer.remainder()), Native::freeModel)

    /** Null if the text says too little about its place, as most posts do. */
    fun locate(text: String): Estimate? =
        handle.use { Native.locate(it, text.encodeToByteArray()) }?.let { (lat, lon, error, radius) ->
            Estimate(LatLon(lat, lon), error, radius)
        }

    /** Every place that the text names, in order. */
    fun places(text: String): List<NamedPlace> =
        PlaceList(text.encodeToByteArray()).apply { handle.use { Native.places(it, utf8, this) } }.places

    override fun close() = handle.free()
}

/** Takes the places of a text from the native code, and turns their offsets from bytes into chars. */
private class PlaceList(
    val utf8: ByteArray,
) {
    val places = mutableListOf<NamedPlace>()
    private var countedBytes = 0

    fun add(
        start: Int,
        end: Int,
        name: ByteArray,
        kind: Int,
        country: ByteArray,
        state: ByteArray,
        geonamesId: Long,
        lat: Double,
        lon: Double,
        radiusKm: Double,
        confidence: Double,
    ) {
        val first = (places.lastOrNull()?.start ?: 0) + utf8.decodeToString(countedBytes, start).length
        countedBytes = start
        places +=
            NamedPlace(
                first,
                first + utf8.decodeToString(start, end).length,
                name.decodeToString(),
                PlaceKind.entries.getOrElse(kind) { PlaceKind.OTHER },
                country.decodeToString().ifEmpty { null },
                state.decodeToString().ifEmpty { null },
                geonamesId.takeIf { it != 0L },
                LatLon(lat, lon),
                radiusKm,
                confidence,
            )
    }
}

/** Translates place names into [language], a BCP 47 tag. It uses its buffer as [GridModel] does. */
class Translator(
    buffer: ByteBuffer,
    language: String,
) : Closeable {
    private val handle = Handle(Native.openTarget(buffer.remainder(), language.encodeToByteArray()), Native::freeTarget)

    /** Null unless there is a confident translation. A position tells a place from its namesakes. */
    fun translate(
        name: String,
        at: LatLon? = null,
    ): String? =
        handle
            .use { Native.translate(it, name.encodeToByteArray(), at != null, at?.lat ?: 0.0, at?.lon ?: 0.0) }
            ?.decodeToString()

    override fun close() = handle.free()
}

/** JNI sees a buffer's whole capacity, so it is given a slice. */
private fun ByteBuffer.remainder(): ByteBuffer {
    require(isDirect) { "the buffer must be direct or mapped" }
    return slice()
}

/** A native pointer that cannot be freed twice, nor while a query is using it. */
private class Handle(
    private var address: Long,
    private val release: (Long) -> Unit,
) {
    private val lock = ReentrantReadWriteLock()

    fun <T> use(call: (Long) -> T): T =
        lock.read {
            check(address != 0L) { "the model is closed" }
            call(address)
        }

    fun free() =
        lock.write {
            release(address)
            address = 0L
        }
}

private object Native {
    init {
        System.loadLibrary("geolect_jni")
    }

    external fun openModel(buffer: ByteBuffer): Long

    external fun locate(
        model: Long,
        post: ByteArray,
    ): DoubleArray?

    external fun places(
        model: Long,
        text: ByteArray,
        list: PlaceList,
    )

    external fun freeModel(model: Long)

    external fun openTarget(
        buffer: ByteBuffer,
        language: ByteArray,
    ): Long

    external fun translate(
        target: Long,
        name: ByteArray,
        hasLocation: Boolean,
        lat: Double,
        lon: Double,
    ): ByteArray?

    external fun freeTarget(target: Long)
}
