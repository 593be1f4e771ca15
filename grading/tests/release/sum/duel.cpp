// The higher bid wins. The baseline bids 1.

#include <gradekit/tournament.hpp>

#include "interface.hpp"

namespace tournament = gradekit::tournament;

static int bid_of(const gradekit::Contestant* contestant) {
  if (contestant == nullptr) {
    return 1;
  }
  const gradekit::Contestant::Use use(*contestant);
  return student::bid();
}

static const tournament::Host host({
    [] { return tournament::Arena{{"Bids", 10, 10, {}}, {{"0"}, {"1"}, {"2"}, {"3"}}, {"A", "B"}, "one"}; },
    [] { return gradekit::provides("bid"); },
    [](const tournament::Seats& seats, std::uint64_t, int) {
      const int a = bid_of(seats[0]);
      const int b = bid_of(seats[1]);
      return tournament::Game{{a, b}, a == b ? tournament::drawn : a > b ? 0 : 1, ""};
    },
});
