// A start on any problem. It reads every word of stdin, and prints how many there are.
// If the statement names files for the input and the output, use those instead.

fun main() {
    val text = System.`in`.bufferedReader().readText()
    val words = text.split(' ', '\t', '\r', '\n').filter { it.isNotEmpty() }

    // Work out the answer here.
    println(words.size)
}
