// Reads lines of UTF-8 from standard input, and locates them, lists their places or translates them:
// java -Djava.library.path=BUILD -jar example.jar MODEL [--places | LANGUAGE]
package geolect

import java.io.FileInputStream
import java.io.PrintStream
import java.nio.ByteBuffer
import java.nio.channels.FileChannel
import java.util.Locale
import kotlin.system.exitProcess

/** On Android, an asset's descriptor gives the stream, the offset and the length. */
fun map(path: String): ByteBuffer = FileInputStream(path).use { it.channel.map(FileChannel.MapMode.READ_ONLY, 0, it.channel.size()) }

fun describe(estimate: Estimate?): String =
    estimate?.run { "%.5f %.5f within %.2f km".format(Locale.ROOT, location.lat, location.lon, radiusKm) } ?: "not placed"

fun NamedPlace.describeIn(text: String): String = "${text.substring(start, end)}: $name, $kind, $state, $country, $geonamesId"

fun main(args: Array<String>) {
    if (args.size !in 1..2) {
        System.err.println("usage: MODEL [--places | LANGUAGE]")
        exitProcess(2)
    }
    val lines = System.`in`.bufferedReader().lineSequence()
    val out = PrintStream(System.out, true, "UTF-8")
    try {
        if (args.size == 1) {
            GridModel(map(args[0])).use { model -> lines.forEach { out.println(describe(model.locate(it))) } }
        } else if (args[1] == "--places") {
            GridModel(map(args[0])).use { model ->
                lines.forEach { line -> model.places(line).forEach { out.println(it.describeIn(line)) } }
            }
        } else {
            Translator(map(args[0]), args[1]).use { names -> lines.forEach { out.println(names.translate(it) ?: "?") } }
        }
    } catch (failure: GeolectException) {
        System.err.println(failure.message)
        exitProcess(1)
    }
}
