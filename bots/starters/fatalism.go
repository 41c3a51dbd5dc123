// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

package main

import (
	"bufio"
	"fmt"
	"os"
)

type robot struct {
	x, y      int
	direction string
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var width, height, count int
	fmt.Fscan(in, &width, &height, &count)
	maze := make([]string, height)
	for y := range maze {
		fmt.Fscan(in, &maze[y])
	}
	robots := make([]robot, count)
	for i := range robots {
		r := &robots[i]
		fmt.Fscan(in, &r.x, &r.y, &r.direction)
		r.x, r.y = r.x-1, r.y-1 // column and row, counted from 0
	}

	// Work out the answer here.
	seconds := 0
	fmt.Println(seconds)
}
