// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

use std::io::{self, Read};

struct Robot {
    x: i32,
    y: i32,
    direction: u8,
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    let width: i32 = next().parse().unwrap();
    let height: i32 = next().parse().unwrap();
    let count: usize = next().parse().unwrap();
    let maze: Vec<&[u8]> = (0..height).map(|_| next().as_bytes()).collect();
    let mut robots = Vec::new();
    for _ in 0..count {
        let x = next().parse::<i32>().unwrap() - 1; // column and row, counted from 0
        let y = next().parse::<i32>().unwrap() - 1;
        robots.push(Robot { x, y, direction: next().as_bytes()[0] });
    }

    // Work out the answer here.
    let seconds = 0;
    println!("{seconds}");
}
