// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

fun main() {
    val input = System.`in`.bufferedReader()
    val (rows, columns) = input.readLine().split(" ").map { it.toInt() }
    val forest = List(rows) { input.readLine() }
    val (wolfRow, wolfColumn) = input.readLine().split(" ").map { it.toInt() - 1 }  // row and column, counted from 0
    val route = input.readLine() ?: ""

    // Work out the answer here.
    var steps = 0
    println(steps)
}
