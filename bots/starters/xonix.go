// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

const side = 15

var down, right = [4]int{0, 0, -1, 1}, [4]int{-1, 1, 0, 0}
var visits [side][side]int

func choose(board []string) string {
	at := strings.Index(strings.Join(board, ""), "3")
	row, column := at/side, at%side
	visits[row][column]++

	best, least := 0, 1000
	for step := 0; step < 4; step++ {
		r, c := row+down[step], column+right[step]
		if r < 0 || r >= side || c < 0 || c >= side {
			continue
		}
		cell, cost := board[r][c], visits[r][c]
		if cell == '.' {
			cost = -1
		}
		if (cell == '.' || cell == '1') && cost < least {
			best, least = step, cost
		}
	}
	return "LRUD"[best : best+1]
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	board := make([]string, side)
	for { // one process plays the whole game
		for r := range board {
			if _, err := fmt.Fscan(in, &board[r]); err != nil {
				return
			}
		}
		move := choose(board)
		fmt.Fprintln(os.Stderr, "going", move) // stderr is your log
		fmt.Fprintln(out, move)                // stdout is for moves alone,
		out.Flush()                            // and each must be flushed
	}
}
