// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

class Robot(var x: Int, var y: Int, val direction: Char)

fun main() {
    val input = System.`in`.bufferedReader()
    val (width, height, count) = input.readLine().split(" ").map { it.toInt() }
    val maze = List(height) { input.readLine() }
    val robots = List(count) {
        val (x, y, direction) = input.readLine().split(" ")
        Robot(x.toInt() - 1, y.toInt() - 1, direction[0])  // column and row, counted from 0
    }

    // Work out the answer here.
    var seconds = 0
    println(seconds)
}
