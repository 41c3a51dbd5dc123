// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

val down = intArrayOf(0, 0, -1, 1)
val right = intArrayOf(-1, 1, 0, 0)

fun choose(board: List<String>, me: String): Char {
    val columns = board[0].length
    val at = board.joinToString("").indexOf(me)
    for (step in 0..3) {
        val r = at / columns + down[step]
        val c = at % columns + right[step]
        if (r in board.indices && c in 0 until columns && board[r][c] == '.') return "LRUD"[step]
    }
    return 'S'  // stay
}

fun main() {
    val input = System.`in`.bufferedReader()
    while (true) {
        val size = input.readLine() ?: return
        val me = input.readLine()
        val board = List(size.split(" ")[0].toInt()) { input.readLine() }
        val move = choose(board, me)
        System.err.println("going $move")  // stderr is your log
        println(move)                      // stdout is for moves alone,
        System.out.flush()                 // and each must be flushed
    }
}
