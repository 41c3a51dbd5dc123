// A Xonix bot. It takes a free cell if it can, or else goes where it has been least.
// Each turn brings 15 lines: . free, 1 yours, 2 theirs, 3 your cursor, 4 their cursor.
// The rules: arena rules xonix

#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int SIDE = 15;
const int DOWN[] = {0, 0, -1, 1}, RIGHT[] = {-1, 1, 0, 0};
int visits[SIDE][SIDE];

char choose(const vector<string>& board) {
    int row = 0;
    while (board[row].find('3') == string::npos) row++;
    int column = board[row].find('3');
    visits[row][column]++;

    int best = 0, least = 1000;
    for (int step = 0; step < 4; step++) {
        int r = row + DOWN[step], c = column + RIGHT[step];
        if (r < 0 || r >= SIDE || c < 0 || c >= SIDE) continue;
        if (board[r][c] != '.' && board[r][c] != '1') continue;
        int cost = board[r][c] == '.' ? -1 : visits[r][c];
        if (cost < least) best = step, least = cost;
    }
    return "LRUD"[best];
}

int main() {
    vector<string> board(SIDE);
    while (true) {  // one process plays the whole game
        for (string& line : board)
            if (!(cin >> line)) return 0;
        char move = choose(board);
        cerr << "going " << move << endl;  // stderr is your log
        cout << move << endl;              // stdout is for moves alone, and endl flushes each
    }
}
