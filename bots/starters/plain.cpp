// A start on any problem. It reads every word of stdin, and prints how many there are.
// If the statement names files for the input and the output, use those instead.

#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    vector<string> words;
    for (string word; cin >> word;) words.push_back(word);

    // Work out the answer here.
    cout << words.size() << endl;
}
