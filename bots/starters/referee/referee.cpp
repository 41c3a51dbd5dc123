// A referee for arena. It works as it is: change it a step at a time. Its stderr is its own log.
#include <iostream>
#include <random>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

const int ROUNDS = 10, COINS = 30;

// Reads the number from a line such as ###Seed 7.
int read_number() {
    string line;
    getline(cin, line);
    return stoi(line.substr(line.find(' ')));
}

// A bot may print anything, so read a whole line and check it. Gives -1 for a bad bid.
int read_bid(int coins) {
    string line, rest;
    getline(cin, line);
    istringstream words(line);
    int bid;
    return words >> bid && !(words >> rest) && 0 <= bid && bid <= coins ? bid : -1;
}

// What spectators see, and the scores so far. Both are optional.
void show(const vector<string> &board, const vector<int> &points) {
    cout << "###Board\n";
    for (const string &row : board) cout << row << "\n";
    cout << "###Scores";
    for (int score : points) cout << " " << score;
    cout << "\n";
}

int main() {
    // Draw all chance from the seed, so that a game can be played again.
    mt19937 chance(read_number());
    int seats = read_number();
    vector<int> coins(seats, COINS), points(seats, 0);
    vector<bool> out(seats, false);
    vector<string> board(seats + 1, string(ROUNDS, '.'));

    for (int round = 0; round < ROUNDS; round++) {
        int prize = 1 + chance() % 9, best = -1, winner = -1;
        board[0][round] = '0' + prize;
        for (int seat = 0; seat < seats; seat++) {
            if (out[seat]) continue;
            show(board, points);
            // The legal moves are optional too. They are for random and for play by hand.
            cout << "###Moves\n";
            for (int bid = 0; bid <= coins[seat]; bid++) cout << bid << "\n";
            // What this seat is sent, and then how many lines it must answer.
            cout << "###Input " << seat << "\n";
            cout << prize << " " << coins[seat] << " " << ROUNDS - round << "\n";
            cout << "###Output " << seat << " 1" << endl;

            int bid = read_bid(coins[seat]);
            if (bid < 0) {
                cout << "###Error " << seat << " a bid is from 0 to " << coins[seat] << "\n";
                out[seat] = true;
                continue;
            }
            coins[seat] -= bid;
            if (bid == best) winner = -1;
            if (bid > best) {
                best = bid;
                winner = seat;
            }
        }
        if (winner >= 0) {
            points[winner] += prize;
            board[winner + 1][round] = 'A' + winner;
        }
    }

    show(board, points);
    // The scores decide the places. To decide them yourself, list the seats: ###End 1 02.
    cout << "###End" << endl;
}
