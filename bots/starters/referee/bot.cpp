// A bot that bids more for a larger prize, and all that it has in the last round.
#include <algorithm>
#include <iostream>

int main() {
    int prize, coins, rounds;
    while (std::cin >> prize >> coins >> rounds)
        std::cout << (rounds == 1 ? coins : std::min(coins, prize * 2 / 3)) << std::endl;
}
