#include <iostream>

#include "Board.hpp"
#include "Player.hpp"

int main() {
  std::cout << "Welcome to Connect Four!\n";
  // TODO: ask for the players, play a game, and offer another.
  return 0;
}
