// A bot for any of OpenSpiel's games. It plays a legal move at random.
// Each turn brings "seat lines moves", then that many lines of your observation,
// then that many legal moves, one to a line.
// A real position: arena rules openspiel:NAME

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

string choose(int seat, const vector<string>& observation, const vector<string>& moves) {
    return moves[rand() % moves.size()];
}

vector<string> read_lines(int count) {
    vector<string> lines(count);
    for (string& line : lines) getline(cin, line);
    return lines;
}

int main() {
    const char* seed = getenv("ARENA_SEED");
    srand(seed ? atoi(seed) : 0);  // so that a rerun goes as the game did
    int seat, lines, count;
    while (cin >> seat >> lines >> count) {
        read_lines(1);  // the end of the line with the numbers
        vector<string> observation = read_lines(lines);
        vector<string> moves = read_lines(count);
        string move = choose(seat, observation, moves);
        cerr << "playing " << move << endl;  // stderr is your log
        cout << move << endl;                // stdout is for moves alone, and endl flushes each
    }
}
