// The commonest functions that Kotlin's library gained after 1.3, which is Debian's version.

fun readln(): String = readLine() ?: throw RuntimeException("EOF has already been reached")
fun readlnOrNull(): String? = readLine()

val Char.code: Int get() = this - '\u0000'
fun Char.digitToInt(): Int = toString().toInt()
fun String.lowercase(): String = map { Character.toLowerCase(it) }.joinToString("")
fun String.uppercase(): String = map { Character.toUpperCase(it) }.joinToString("")

fun <T : Comparable<T>> Iterable<T>.maxOrNull(): T? =
    fold(null as T?) { best, each -> if (best == null || each > best) each else best }
fun <T : Comparable<T>> Iterable<T>.minOrNull(): T? =
    fold(null as T?) { best, each -> if (best == null || each < best) each else best }
fun IntArray.maxOrNull(): Int? = asList().maxOrNull()
fun IntArray.minOrNull(): Int? = asList().minOrNull()
inline fun <T> Iterable<T>.sumOf(value: (T) -> Int): Int = fold(0) { sum, each -> sum + value(each) }
