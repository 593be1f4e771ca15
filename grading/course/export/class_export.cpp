#include "grading/course/export/class_export.hpp"

#include "grading/course/classroom/inputs.hpp"
#include "grading/course/export/bundles.hpp"
#include "grading/course/export/gradebook.hpp"
#include "grading/course/export/left_out.hpp"
#include "grading/course/export/sheet_layout.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::optional<Roster> roster_of(const ResultsFolder& folder, const std::string& encoding) {
  if (!folder.manifest()->inputs.contains("roster")) {
    return std::nullopt;
  }
  return parse_roster(read_file(folder.input_copy("roster")),
                      folder.manifest()->inputs.at("roster"), encoding);
}

std::optional<Roster> sheet_for(const ResultsFolder& folder, const ExportOptions& options,
                                const std::string& platform) {
  const std::string encoding = encoding_for(options.encoding, folder);
  std::optional<Roster> sheet =
      options.sheet.empty() ? roster_of(folder, encoding)
                            : parse_roster(read_file(options.sheet), options.sheet, encoding);
  options.refuse_to_overwrite({sheet ? sheet->name : "", folder.path() / "grades.csv"});
  if (sheet && options.sheet.empty()) {
    sheet = roster_as_sheet(*sheet, platform);
  }
  if (sheet) {
    print_notes(sheet->notes);
  }
  return sheet;
}

Product gradebook(const ResultsFolder& folder, const ExportOptions& options) {
  GradebookOptions wanted = {options.target, options.column};
  wanted.points = options.points.empty() ? wanted.points : options.points;
  wanted.out_of = parse_number(options.out_of);
  wanted.new_column = options.new_column;
  if (!options.out_of.empty() && wanted.out_of.value_or(0) <= 0) {
    throw Error("--out-of takes a number above 0, not '{}'", options.out_of);
  }
  if (options.comments) {
    wanted.comment = [&](const Student& student) { return feedback_for(folder, student, "text"); };
  }
  const auto sheet = sheet_for(folder, options, options.target);
  if (sheet && sheet->worksheet) {
    wanted.roster =
        options.sheet.empty() ? sheet : roster_of(folder, folder.manifest()->encoding());
  }
  Gradebook book = fill_gradebook(*folder.manifest(), sheet, wanted);
  if (sheet && sheet->worksheet && record_sheet_use(folder.path(), worksheet_version(*sheet))) {
    book.remarks.emplace_back(
        "An earlier export was made from this worksheet. Moodle skips each row that an upload has "
        "changed since, so download a fresh worksheet and pass it as --sheet.");
  }
  return {options.target + ".csv", book.csv,
          fmt::format("{} to the column '{}' of", count_of(book.filled, "grade"), book.column),
          book.remarks};
}

Product feedback_zip(const ResultsFolder& folder, const ExportOptions& options) {
  const std::string platform = options.target.substr(0, options.target.find('-'));
  const auto sheet = platform == "moodle" ? sheet_for(folder, options, platform) : std::nullopt;
  if (!options.sheet.empty() && !(sheet && sheet->worksheet)) {
    throw Error("with --to {}, --sheet is only for Moodle's grading worksheet", options.target);
  }
  return platform_feedback(folder, platform, sheet);
}

Product marks_sheet(const ResultsFolder& folder, const ExportOptions& options) {
  const std::string sheet = blank_marks_sheet(folder);
  const fs::path out = options.out;
  if (fs::is_regular_file(out) && !fs::is_empty(out) && !is_same_sheet(read_file(out), sheet)) {
    throw Error("{} may hold marks, and would be overwritten: choose another --out", options.out);
  }
  return {"marks.csv",
          sheet,
          "a sheet of marks to",
          {"Fill in points and comments, and give it to 'grade' as --marks."}};
}

}  // namespace

void ExportOptions::refuse_to_overwrite(const std::vector<fs::path>& inputs) const {
  for (const fs::path& input : inputs) {
    if (std::error_code ignored; fs::equivalent(out, input, ignored)) {
      throw Error("{} would be overwritten: choose another --out", input.string());
    }
  }
}

Product class_product(const ExportOptions& options) {
  const ResultsFolder folder(options.folder, ResultsFolder::Use::read);
  folder.require_whole_class();
  const std::string& target = options.target;
  const bool is_zip = target.ends_with("-feedback");
  if (!options.is_gradebook() &&
      (!(options.column + options.points + options.out_of).empty() || options.new_column ||
       options.comments || (!is_zip && !options.sheet.empty()))) {
    throw Error(
        "--sheet, --column, --new-column, --points, --out-of and --comments are for gradebooks, "
        "not for {}",
        target);
  }
  if (target == "marks") {
    return marks_sheet(folder, options);
  }
  if (target == "sources") {
    return source_files(folder);
  }
  vet_grades(folder, options.if_unfinished());
  if (target == "feedback") {
    return feedback_files(folder);
  }
  return is_zip ? feedback_zip(folder, options) : gradebook(folder, options);
}

}  // namespace gradekit
