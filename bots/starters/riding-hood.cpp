// A start on Red Riding Hood. It reads the input, and its answer is still wrong.
// A dot is a free cell, and any other is blocked. The wolf's route may be empty.
// The statement: arena rules riding-hood

#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int rows, columns, wolf_row, wolf_column;
    cin >> rows >> columns;
    vector<string> forest(rows);
    for (string& line : forest) cin >> line;
    string route;
    cin >> wolf_row >> wolf_column >> route;
    wolf_row--, wolf_column--;  // row and column, counted from 0

    // Work out the answer here.
    int steps = 0;
    cout << steps << endl;
}
