// A start on Fatalism. It reads the maze and the robots, and its answer is still wrong.
// The width comes first. X is a wall, and a dot is a free cell.
// The statement: arena rules fatalism

#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Robot {
    int x, y;
    char direction;
};

int main() {
    int width, height, count;
    cin >> width >> height >> count;
    vector<string> maze(height);
    for (string& line : maze) cin >> line;
    vector<Robot> robots(count);
    for (Robot& robot : robots) {
        cin >> robot.x >> robot.y >> robot.direction;
        robot.x--, robot.y--;  // column and row, counted from 0
    }

    // Work out the answer here.
    int seconds = 0;
    cout << seconds << endl;
}
