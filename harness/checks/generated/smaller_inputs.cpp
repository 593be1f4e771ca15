// Where shrinking goes depends on a student's mistake, which is unknown when a handout is written.
// So inputs are shrunk here as if they failed by chance, and what is offered on the way is
// gathered.

#include "harness/checks/generated/smaller_inputs.hpp"

#include "gradekit/dice.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

constexpr int walks = 80;
// In items edited. It bounds the time that a description of huge inputs takes.
constexpr double most_work_per_walk = 100'000;
constexpr std::size_t longest_input = 4'000;
constexpr std::size_t simplest_kept = 160;
constexpr std::size_t others_kept = 140;

}  // namespace

std::vector<RecordedRuns::Smaller> smaller_inputs(const Description& description,
                                                  const std::function<Fields(int)>& draw) {
  std::map<std::pair<Weight, std::string>, Invocation> offered;
  Dice dice(1);
  for (int walk = 0; walk < walks; ++walk) {
    Fields start = draw(walk);
    double items = weight_of(start).front();
    double work = 0;
    const auto offer = [&](const Invocation& input, const Weight& weight) {
      if (wire::encode(input).size() <= longest_input) {
        offered.emplace(std::pair(weight, digest_of(input)), input);
      }
      const bool is_taken = dice.one_in(2 + walk % 3);
      items = is_taken ? weight.front() : items;
      return is_taken;
    };
    shrink_input(description, std::move(start), offer,
                 [&] { return (work += items) < most_work_per_walk; });
  }
  // A mistake that needs a long list or a large number shows only on some of the others.
  const std::size_t stride = offered.size() / others_kept + 1;
  std::vector<RecordedRuns::Smaller> kept;
  std::size_t rank = 0;
  for (auto& [key, input] : offered) {
    if (rank < simplest_kept || rank % stride == 0) {
      kept.push_back({key.first, std::move(input)});
    }
    ++rank;
  }
  return kept;
}

}  // namespace gradekit
