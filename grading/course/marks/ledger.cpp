#include "grading/course/marks/ledger.hpp"

#include <nlohmann/json.hpp>

#include "grading/course/classroom/folder_files.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

// It has thousands of keys, and the ordered Json searches its keys one by one.
MarksLedger MarksLedger::read(const fs::path& results) {
  const fs::path file = file_in(results);
  MarksLedger ledger;
  if (!fs::exists(file)) {
    return ledger;
  }
  try {
    const auto json = nlohmann::json::parse(read_file(file));
    if (json.at("format") != 1) {
      throw Error("it has a later format than this gradekit reads");
    }
    json.at("actions").get_to(ledger.actions);
    json.at("sources").get_to(ledger.sources);
  } catch (const std::exception& error) {
    throw Error("{}: not a list of marks: {}\nIf it is damaged, delete it: it holds no mark.",
                file.string(), error.what());
  }
  return ledger;
}

void MarksLedger::write(const fs::path& results) const {
  const nlohmann::json json = {{"format", 1}, {"actions", actions}, {"sources", sources}};
  write_if_changed(file_in(results), json.dump() + '\n');
}

void MarksLedger::add_sources(const ClassManifest& manifest) {
  for (const Student& student : manifest.students) {
    if (!student.sources_digest.empty()) {
      sources[student.submission_digest] = student.sources_digest;
    }
  }
}

}  // namespace gradekit
