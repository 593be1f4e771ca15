#include "harness/sdk/judge/step.hpp"

#include <algorithm>

namespace gradekit {

struct StepChain::Link {
  Step step;
  std::shared_ptr<Link> previous;
  std::size_t size = 0;  ///< In bytes, with all those before it

  // One by one, as a long chain would overflow the stack.
  ~Link() {
    while (previous.use_count() == 1) {
      previous = std::exchange(previous->previous, nullptr);
    }
  }
};

std::shared_ptr<Step> StepChain::add(Step step) {
  constexpr std::size_t largest = 32 << 20;
  auto link = std::make_shared<Link>();
  step.number = m_last ? m_last->step.number + 1 : 1;
  link->size = sizeof(Link) + step.bytes.size();
  link->step = std::move(step);
  if (m_last && m_last->size < largest) {
    link->size += m_last->size;
    link->previous = std::move(m_last);
  }
  m_last = std::move(link);
  return {m_last, &m_last->step};
}

StepChain StepChain::until(int number) const {
  StepChain earlier = *this;
  while (earlier.m_last && earlier.m_last->step.number > number) {
    earlier.m_last = earlier.m_last->previous;
  }
  return earlier.m_last ? earlier : *this;
}

Step* StepChain::last() const {
  return m_last ? &m_last->step : nullptr;
}

std::vector<Step> StepChain::steps() const {
  std::vector<Step> all;
  for (const Link* link = m_last.get(); link != nullptr; link = link->previous.get()) {
    all.push_back(link->step);
  }
  std::ranges::reverse(all);
  return all;
}

bool StepChain::has_other_trial(int trial) const {
  for (const Link* link = m_last.get(); link != nullptr; link = link->previous.get()) {
    if (link->step.trial != trial && link->step.trial != 0) {
      return true;
    }
  }
  return false;
}

}  // namespace gradekit
