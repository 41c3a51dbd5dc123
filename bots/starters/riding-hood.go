// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var rows, columns, wolfRow, wolfColumn int
	fmt.Fscan(in, &rows, &columns)
	forest := make([]string, rows)
	for r := range forest {
		fmt.Fscan(in, &forest[r])
	}
	var route string
	fmt.Fscan(in, &wolfRow, &wolfColumn, &route)
	wolfRow, wolfColumn = wolfRow-1, wolfColumn-1 // row and column, counted from 0

	// Work out the answer here.
	steps := 0
	fmt.Println(steps)
}
