// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

const val SIDE = 15
val down = intArrayOf(0, 0, -1, 1)
val right = intArrayOf(-1, 1, 0, 0)
val visits = Array(SIDE) { IntArray(SIDE) }

fun choose(board: List<String>): Char {
    val at = board.joinToString("").indexOf('3')
    val row = at / SIDE
    val column = at % SIDE
    visits[row][column]++

    var best = 0
    var least = 1000
    for (step in 0..3) {
        val r = row + down[step]
        val c = column + right[step]
        if (r !in 0 until SIDE || c !in 0 until SIDE) continue
        val cell = board[r][c]
        val cost = if (cell == '.') -1 else visits[r][c]
        if (cell in ".1" && cost < least) {
            best = step
            least = cost
        }
    }
    return "LRUD"[best]
}

fun main() {
    val input = System.`in`.bufferedReader()
    while (true) {  // one process plays the whole game
        val board = List(SIDE) { input.readLine() ?: return }
        val move = choose(board)
        System.err.println("going $move")  // stderr is your log
        println(move)                      // stdout is for moves alone,
        System.out.flush()                 // and each must be flushed
    }
}
