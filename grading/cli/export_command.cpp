#include <iostream>
#include <memory>

#include "grading/cli/class_arguments.hpp"
#include "grading/cli/commands.hpp"
#include "grading/course/classroom/doubts.hpp"
#include "grading/course/classroom/inputs.hpp"
#include "grading/course/export/bundles.hpp"
#include "grading/course/export/destination.hpp"
#include "grading/course/export/gradebook.hpp"
#include "grading/course/export/left_out.hpp"
#include "grading/course/export/sheet_layout.hpp"
#include "grading/course/marks/marked_class.hpp"
#include "grading/course/marks/marked_run.hpp"
#include "grading/course/term/term_gradebook.hpp"
#include "grading/intake/archive.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct ExportOptions {
  std::string folder;
  std::string target;
  std::string out;
  std::string sheet;
  std::string column;
  std::string points;
  std::string out_of;
  std::string encoding;
  bool new_column = false;
  bool comments = false;
  bool unfinished = false;
};

/// What an export writes, and what is said about it.
struct Product {
  std::string name;  ///< Within DIR/export
  Export content;
  std::string what;  ///< "3 grades to the column 'Lab' of", which the path follows
  std::vector<std::string> remarks;
};

constexpr const char* double_charge_warning =
    "These grades have their late days and penalties in them. Turn off the platform's own late "
    "policy for these columns, or it will charge twice.";

bool is_gradebook(const std::string& target) {
  return !target.ends_with("feedback") && target != "sources" && target != "marks";
}

Unfinished unfinished_in(const ExportOptions& options) {
  return options.unfinished ? Unfinished::allow : Unfinished::refuse;
}

void refuse_to_overwrite(const std::vector<fs::path>& inputs, const ExportOptions& options) {
  for (const fs::path& input : inputs) {
    if (std::error_code ignored; fs::equivalent(options.out, input, ignored)) {
      throw Error("{} would be overwritten: choose another --out", input.string());
    }
  }
}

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
  refuse_to_overwrite({sheet ? sheet->name : "", folder.path() / "grades.csv"}, options);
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
  const auto [files, count, remarks] = platform_feedback(folder, platform, sheet);
  return {options.target + ".zip", make_zip(files),
          fmt::format("feedback for {} to", count_of(count, "student")), remarks};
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

Product product_of(const ResultsFolder& folder, const ExportOptions& options) {
  const std::string& target = options.target;
  const bool is_zip = target.ends_with("-feedback");
  if (!is_gradebook(target) &&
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
    const ExportedFiles sources = source_files(folder);
    return {target, sources.files,
            fmt::format("the sources of {} to", count_of(sources.count, "submission"))};
  }
  folder.require_results_intact();
  try {
    vet_grades(folder, unfinished_in(options));
  } catch (const Error&) {
    // The doubts would stop the next try, so they are named now.
    hold_doubtful_grades(*folder.manifest(), folder.path(), true);
    throw;
  }
  hold_doubtful_grades(*folder.manifest(), folder.path(), options.unfinished);
  if (target == "feedback") {
    const auto [files, count, remarks] = feedback_files(folder);
    return {target, files, fmt::format("feedback for {} to", count_of(count, "student")), remarks};
  }
  return is_zip ? feedback_zip(folder, options) : gradebook(folder, options);
}

Product term_product(const ExportOptions& options) {
  if (!is_gradebook(options.target) || !(options.column + options.out_of).empty() ||
      options.comments) {
    throw Error(
        "a term exports only a gradebook, with no --column, --out-of or --comments. For the rest, "
        "export from one assignment's folder within {}",
        options.folder);
  }
  const TermFolder folder(options.folder);
  const TermRecord term = folder.refresh();
  const std::string encoding = options.encoding.empty() ? term.encoding : options.encoding;
  std::optional<Roster> sheet =
      options.sheet.empty() ? parse_roster(read_file(folder.roster_copy()), term.roster, encoding)
                            : parse_roster(read_file(options.sheet), options.sheet, encoding);
  refuse_to_overwrite({sheet->name, folder.path() / "term.csv", folder.path() / "term.json"},
                      options);
  if (options.sheet.empty()) {
    sheet = sheet->worksheet ? std::nullopt : roster_as_sheet(*sheet, options.target);
  }
  const GradebookOptions wanted = {.platform = options.target,
                                   .points = options.points.empty() ? "total" : options.points,
                                   .new_column = options.new_column};
  Gradebook book = fill_term_gradebook(folder, term, sheet, wanted, unfinished_in(options));
  book.remarks.emplace_back(double_charge_warning);
  return {options.target + ".csv", book.csv,
          fmt::format("{} to the columns '{}' of", count_of(book.filled, "grade"), book.column),
          book.remarks};
}

// New marks in any assignment of a term can change the ledger. Returns whether it is in one.
bool refresh_term_of(const ExportOptions& options) {
  const fs::path path = resolved(options.folder);
  if (!TermFolder::is_one(path.parent_path())) {
    return false;
  }
  const TermRecord term = TermFolder(path.parent_path()).refresh();
  for (const TermAssignment& assignment : term.assignments) {
    if (assignment.name == path.filename()) {
      vet_term_assignment(assignment, unfinished_in(options));
      return true;
    }
  }
  return false;
}

Product class_product(const ExportOptions& options) {
  update_grades(options.folder);
  const bool is_in_term =
      options.target != "sources" && options.target != "marks" && refresh_term_of(options);
  const ResultsFolder folder(options.folder, ResultsFolder::Use::read);
  if (const Shard shard = folder.manifest()->shard; shard.count > 1) {
    throw Error("{} holds only shard {}: merge the shards first", options.folder, shard.text());
  }
  Product product = product_of(folder, options);
  if (is_in_term && is_gradebook(options.target)) {
    product.remarks.emplace_back(double_charge_warning);
  }
  return product;
}

int run_export(const ExportOptions& options) {
  require_known_encoding(options.encoding);
  const auto [name, content, what, remarks] =
      TermFolder::is_one(options.folder) ? term_product(options) : class_product(options);
  if (options.out == "-" && std::holds_alternative<std::string>(content)) {
    std::cout << std::get<std::string>(content);
  } else {
    fs::path out = options.out;
    if (out.empty()) {
      out = write_own_export(options.folder, name, content);
    } else {
      write_export(out, content);
    }
    std::cout << printable(fmt::format("Wrote {} {}\n", what, out.string()));
  }
  std::cout.flush();
  print_notes(remarks);
  return exit_done;
}

}  // namespace

Command export_command() {
  const auto options = std::make_shared<ExportOptions>();
  constexpr auto required = Argument::Need::required;
  return {
      "export",
      "Write a gradebook, feedback files or tidy sources",
      {{"DIR", &options->folder, "", "The --out folder of 'grade', 'merge' or 'term'", required},
       {.name = "--to",
        .target = &options->target,
        .value_name = "TARGET",
        .help = "What to write",
        .need = required,
        .choices = {"canvas", "moodle", "blackboard", "brightspace", "feedback", "canvas-feedback",
                    "moodle-feedback", "brightspace-feedback", "sources", "marks"}},
       {"--out", &options->out, "PATH", "The file or folder to write (default: in DIR/export)"},
       {"--sheet", &options->sheet, "FILE",
        "The gradebook that the platform exported (default: the roster)"},
       {"--column", &options->column, "TITLE",
        "The column to fill (default: the assignment's title)"},
       {"--new-column", &options->new_column, "",
        "Makes the column even if another's title is much like it"},
       {"--comments", &options->comments, "",
        "Adds each report to Moodle's or Blackboard's column of comments"},
       {"--encoding", &options->encoding, "NAME",
        "Of a sheet that is not UTF-8 (default: as for 'grade')"},
       {.name = "--points",
        .target = &options->points,
        .value_name = "PART",
        .help = "What goes in it; by default the total",
        .choices = {"total", "score", "extra-credit"}},
       {"--out-of", &options->out_of, "N", "Scales the grades so that full marks are N"},
       {"--unfinished", &options->unfinished, "",
        "Exports even grades that still wait for marks by hand, or for a review"}},
      [options] { return run_export(*options); }};
}

}  // namespace gradekit
