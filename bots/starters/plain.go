// A start on any problem. It reads every word of stdin, and prints how many there are.
// If the statement names files for the input and the output, use those instead.

package main

import (
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	text, _ := io.ReadAll(os.Stdin)
	words := strings.Fields(string(text))

	// Work out the answer here.
	fmt.Println(len(words))
}
