// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

var down, right = [4]int{0, 0, -1, 1}, [4]int{-1, 1, 0, 0}

func choose(board []string, me string) string {
	rows, columns := len(board), len(board[0])
	at := strings.Index(strings.Join(board, ""), me)
	for step := 0; step < 4; step++ {
		r, c := at/columns+down[step], at%columns+right[step]
		if r >= 0 && r < rows && c >= 0 && c < columns && board[r][c] == '.' {
			return "LRUD"[step : step+1]
		}
	}
	return "S" // stay
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	for {
		var rows, columns int
		var me string
		if _, err := fmt.Fscan(in, &rows, &columns, &me); err != nil {
			return
		}
		board := make([]string, rows)
		for r := range board {
			fmt.Fscan(in, &board[r])
		}
		move := choose(board, me)
		fmt.Fprintln(os.Stderr, "going", move) // stderr is your log
		fmt.Fprintln(out, move)                // stdout is for moves alone,
		out.Flush()                            // and each must be flushed
	}
}
