// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

use std::io::{self, BufRead, Write};

const SIDE: usize = 15;
const STEPS: [(char, isize, isize); 4] = [('L', 0, -1), ('R', 0, 1), ('U', -1, 0), ('D', 1, 0)];

fn choose(board: &[String], visits: &mut [[i32; SIDE]; SIDE]) -> char {
    let at = board.concat().find('3').unwrap();
    let (row, column) = (at / SIDE, at % SIDE);
    visits[row][column] += 1;

    let (mut best, mut least) = ('L', 1000);
    for (letter, down, right) in STEPS {
        // A step below 0 wraps round to a huge number, which is off the board too.
        let (r, c) = ((row as isize + down) as usize, (column as isize + right) as usize);
        let cost = match board.get(r).and_then(|line| line.as_bytes().get(c)) {
            Some(b'.') => -1,
            Some(b'1') => visits[r][c],
            _ => continue,
        };
        if cost < least {
            (best, least) = (letter, cost);
        }
    }
    best
}

fn main() {
    let mut lines = io::stdin().lock().lines().map(Result::unwrap);
    let mut visits = [[0; SIDE]; SIDE];
    // One process plays the whole game.
    loop {
        let board: Vec<String> = lines.by_ref().take(SIDE).collect();
        if board.len() < SIDE {
            return;
        }
        let letter = choose(&board, &mut visits);
        eprintln!("going {letter}"); // stderr is your log
        println!("{letter}"); // stdout is for moves alone,
        io::stdout().flush().unwrap(); // and each must be flushed
    }
}
