#include <iostream>
#include <memory>

#include "grading/cli/commands.hpp"
#include "harness/doctor/doctor.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

int run_doctor(const std::string& compiler) {
  using State = Diagnosis::State;
  State worst = State::holds;
  std::string last_remedy;
  examine_machine(compiler, [&](const Diagnosis& found) {
    constexpr const char* labels[] = {"ok    ", "weak  ", "FAIL  "};
    std::cout << labels[static_cast<int>(found.state)] << printable(found.subject) << '\n';
    if (!found.remedy.empty() && found.remedy != last_remedy) {
      std::cout << "        " << replace_all(printable(found.remedy), "\n", "\n        ") << '\n';
    }
    last_remedy = found.remedy;
    worst = std::max(worst, found.state);
    std::cout.flush();
  });
  constexpr const char* summaries[] = {
      "This machine can safely grade other people's code.",
      "This machine can grade other people's code, but for what is marked weak.",
      "Mend what is marked FAIL before you grade other people's code here."};
  std::cout << '\n' << summaries[static_cast<int>(worst)] << '\n';
  return worst == State::broken ? exit_flawed : exit_done;
}

}  // namespace

Command doctor_command() {
  const auto compiler = std::make_shared<std::string>();
  return {"doctor",
          "Test this machine's compiler, sanitizers and confinement",
          {{"--compiler", compiler.get(), "PROGRAM", "Instead of $CXX, g++ or clang++"}},
          [compiler] { return run_doctor(*compiler); }};
}

}  // namespace gradekit
