#include <iostream>

#include "grading/authoring/validate/samples.hpp"
#include "grading/cli/commands.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct SamplesOptions {
  std::string assignment;
  std::string out;
};

int write_samples(const SamplesOptions& options) {
  const std::vector<Sample> samples = load_samples(load_assignment(options.assignment));
  const fs::path out = options.out;
  for (const Sample& sample : samples) {
    const fs::path folder = out / folder_name(sample);
    if (fs::exists(folder) && read_folder(folder) != sample.files) {
      throw Error("{} exists and holds other files; remove it, or choose another --out",
                  folder.string());
    }
  }
  for (const Sample& sample : samples) {
    write_folder(out / folder_name(sample), sample.files);
  }
  std::cout << "Wrote " << count_of(samples.size(), "submission") << " to " << options.out << ".\n";
  return exit_done;
}

}  // namespace

Command samples_command() {
  const auto options = std::make_shared<SamplesOptions>();
  return {"samples",
          "Write the reference, stub, variants and mistakes as a class to practise on",
          {{"ASSIGNMENT", &options->assignment, "",
            "A bundled name, a folder or an assignment.toml", Argument::Need::required},
           {"--out", &options->out, "DIR", "Gets one folder for each", Argument::Need::required}},
          [options] { return write_samples(*options); }};
}

}  // namespace gradekit
