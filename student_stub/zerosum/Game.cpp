#include "MaxPlayer.hpp"
#include "MinPlayer.hpp"

int main(int /*argc*/, char* /*argv*/[]) {
  // TODO: check the arguments, make and print a random game, play it, and print the percentages.
  return 0;
}
