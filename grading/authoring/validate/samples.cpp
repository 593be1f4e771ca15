#include "grading/authoring/validate/samples.hpp"

#include <algorithm>

#include "grading/assignment/rules.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::ptrdiff_t line_at(const std::string& text, std::size_t offset) {
  return std::ranges::count(std::string_view(text).substr(0, offset), '\n') + 1;
}

void replace_once(const Table& edit, const std::string& name, std::string& text) {
  const std::string find = edit.text("find");
  if (find.empty()) {
    edit.reject("find", "'find' is empty; leave it out to replace the whole file");
  }
  const std::size_t first = text.find(find);
  if (first == std::string::npos) {
    edit.reject(
        "find",
        fmt::format("this edit no longer applies: the text is not in the reference's {}", name));
  }
  if (const std::size_t second = text.find(find, first + 1); second != std::string::npos) {
    edit.reject("find", fmt::format("this text is in {} more than once (lines {} and {}); add "
                                    "some of what surrounds it",
                                    name, line_at(text, first), line_at(text, second)));
  }
  text.replace(first, find.size(), edit.text("replace"));
}

void apply_edit(const Table& edit, const Assignment& assignment, FileSet& files) {
  const std::string name = fs::path(edit.text("file")).lexically_normal();
  if (!stays_inside(name)) {
    edit.reject("file", "'file' must be a path within the reference");
  }
  if (assignment.specification.build.course.contains(name)) {
    edit.reject("file", fmt::format("{} is the course's, which no submission can change", name));
  }
  if (!edit.has("find")) {
    files[name] = edit.text("replace");
  } else if (files.contains(name)) {
    replace_once(edit, name, files[name]);
  } else {
    edit.reject("file", fmt::format("the reference has no file {}", name));
  }
}

void read_mistake(const Table& entry, const Assignment& assignment, Sample& sample) {
  sample.words = trim(entry.text("says"));
  if (sample.words.empty()) {
    entry.reject("says", "'says' is what the student is told, so it cannot be empty");
  }
  sample.caught_by = entry.texts("caught_by");
  if (sample.caught_by.empty()) {
    entry.reject("caught_by", "'caught_by' must name the checks that are meant to catch this");
  }
  for (const std::string& id : sample.caught_by) {
    if (std::ranges::count(assignment.checks, id, &RubricItem::id) == 0) {
      entry.reject("caught_by", no_such_check(assignment.checks, id));
    }
  }
}

Sample read_sample(const Table& entry, Sample::Kind kind, const Assignment& assignment,
                   const std::vector<Sample>& earlier) {
  const FileSet& reference = earlier.front().files;
  Sample sample{.kind = kind, .id = entry.text("id"), .files = reference, .where = entry.where()};
  if (!is_plain_name(sample.id)) {
    entry.reject("id", "an id is made of letters, digits, '_', '-' and '.'");
  }
  if (sample.id == "reference" || sample.id == "stub" ||
      std::ranges::count(earlier, sample.id, &Sample::id) > 0) {
    entry.reject("id", fmt::format("the id '{}' is already used", sample.id));
  }
  if (kind == Sample::Kind::mistake) {
    read_mistake(entry, assignment, sample);
  } else {
    sample.words = trim(entry.text("about", ""));
  }
  for (const Table& edit : entry.tables("edit")) {
    apply_edit(edit, assignment, sample.files);
  }
  entry.reject_unknown_keys();
  if (sample.files == reference) {
    entry.reject("id", "this is the same as the reference: it needs an edit that changes it");
  }
  return sample;
}

}  // namespace

std::vector<Sample> load_samples(const Assignment& assignment) {
  if (assignment.is_handout) {
    throw Error("this is a handout, which holds no reference solution");
  }
  std::vector<Sample> samples;
  samples.push_back({.id = "reference", .files = solution_files(assignment, assignment.reference)});
  if (!assignment.stub.empty()) {
    samples.push_back({.kind = Sample::Kind::stub,
                       .id = "stub",
                       .files = solution_files(assignment, assignment.stub)});
  }
  if (assignment.mistakes.empty()) {
    return samples;
  }
  const Table top =
      Table::parse(read_file(assignment.mistakes), assignment.home.show(assignment.mistakes));
  read_format(top);
  for (const Table& entry : top.tables("variant")) {
    samples.push_back(read_sample(entry, Sample::Kind::variant, assignment, samples));
  }
  for (const Table& entry : top.tables("mistake")) {
    samples.push_back(read_sample(entry, Sample::Kind::mistake, assignment, samples));
  }
  top.reject_unknown_keys();
  return samples;
}

std::string folder_name(const Sample& sample) {
  if (sample.kind == Sample::Kind::variant) {
    return "variant-" + sample.id;
  }
  return sample.kind == Sample::Kind::mistake ? "mistake-" + sample.id : sample.id;
}

}  // namespace gradekit
