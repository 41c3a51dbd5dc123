// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap_or("");
    let rows: i32 = next().parse().unwrap();
    let columns: i32 = next().parse().unwrap();
    let forest: Vec<&[u8]> = (0..rows).map(|_| next().as_bytes()).collect();
    let wolf_row = next().parse::<i32>().unwrap() - 1; // row and column, counted from 0
    let wolf_column = next().parse::<i32>().unwrap() - 1;
    let route = next().as_bytes();

    // Work out the answer here.
    let steps = 0;
    println!("{steps}");
}
