// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

use std::io::{self, BufRead, Write};

const STEPS: [(char, isize, isize); 4] = [('L', 0, -1), ('R', 0, 1), ('U', -1, 0), ('D', 1, 0)];

fn choose(board: &[String], me: &str) -> char {
    let at = board.concat().find(me).unwrap();
    let (row, column) = (at / board[0].len(), at % board[0].len());
    for (letter, down, right) in STEPS {
        // A step below 0 wraps round to a huge number, which is off the board too.
        let (r, c) = ((row as isize + down) as usize, (column as isize + right) as usize);
        if board.get(r).and_then(|line| line.as_bytes().get(c)) == Some(&b'.') {
            return letter;
        }
    }
    'S' // stay
}

fn main() {
    let mut lines = io::stdin().lock().lines().map(Result::unwrap);
    while let Some(size) = lines.next() {
        let rows: usize = size.split(' ').next().unwrap().parse().unwrap();
        let me = lines.next().unwrap();
        let board: Vec<String> = lines.by_ref().take(rows).collect();
        let letter = choose(&board, &me);
        eprintln!("going {letter}"); // stderr is your log
        println!("{letter}"); // stdout is for moves alone,
        io::stdout().flush().unwrap(); // and each must be flushed
    }
}
