// A flood bot. It steps to the first neighbour that nobody has visited.
// Each turn brings "rows columns", your letter, then the board: . is unvisited,
// a capital is where a player stands, and a small letter is where it has been.
// The rules: arena rules flood

#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int DOWN[] = {0, 0, -1, 1}, RIGHT[] = {-1, 1, 0, 0};

char choose(const vector<string>& board, char me) {
    int rows = board.size(), columns = board[0].size(), row = 0;
    while (board[row].find(me) == string::npos) row++;
    int column = board[row].find(me);

    for (int step = 0; step < 4; step++) {
        int r = row + DOWN[step], c = column + RIGHT[step];
        if (r >= 0 && r < rows && c >= 0 && c < columns && board[r][c] == '.') return "LRUD"[step];
    }
    return 'S';  // stay
}

int main() {
    int rows, columns;
    char me;
    while (cin >> rows >> columns >> me) {
        vector<string> board(rows);
        for (string& line : board) cin >> line;
        char move = choose(board, me);
        cerr << "going " << move << endl;  // stderr is your log
        cout << move << endl;              // stdout is for moves alone, and endl flushes each
    }
}
