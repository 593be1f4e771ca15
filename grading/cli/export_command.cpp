#include <iostream>
#include <memory>
#include <set>

#include "grading/cli/commands.hpp"
#include "grading/course/classroom/results_folder.hpp"
#include "grading/course/export/destination.hpp"
#include "grading/course/export/gradebook.hpp"
#include "grading/course/export/sheet_layout.hpp"
#include "grading/course/marks/marked_class.hpp"
#include "grading/course/marks/marked_run.hpp"
#include "grading/report/formats.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Options {
  std::string folder;
  std::string target;
  std::string out;
  std::string sheet;
  std::string column;
  std::string points;
  std::string out_of;
  bool unfinished = false;
};

void say(const std::string& line) {
  std::cout << printable(line) << '\n';
}

// The roster serves as the sheet if it is the platform's own.
std::optional<Roster> sheet_for(const ResultsFolder& folder, const Options& options) {
  if (!options.sheet.empty()) {
    return parse_roster(read_file(options.sheet), options.sheet);
  }
  if (folder.manifest()->inputs.contains("roster")) {
    Roster roster = parse_roster(read_file(folder.input_copy("roster")),
                                 folder.manifest()->inputs.at("roster"));
    if (layout_of(roster, options.target)) {
      return roster;
    }
  }
  return std::nullopt;
}

Gradebook gradebook_for(const ResultsFolder& folder, const Options& options, const fs::path& out) {
  GradebookOptions wanted = {options.target, options.column};
  wanted.points = options.points.empty() ? wanted.points : options.points;
  wanted.out_of = parse_number(options.out_of);
  if (!options.out_of.empty() && wanted.out_of.value_or(0) <= 0) {
    throw Error("--out-of takes a number above 0, not '{}'", options.out_of);
  }
  const auto sheet = sheet_for(folder, options);
  for (const fs::path& input : {fs::path(sheet ? sheet->name : ""), folder.path() / "grades.csv"}) {
    if (std::error_code ignored; fs::equivalent(out, input, ignored)) {
      throw Error("{} would be overwritten: choose another --out", input.string());
    }
  }
  return fill_gradebook(*folder.manifest(), sheet, wanted);
}

void export_gradebook(const Gradebook& book, const fs::path& out) {
  if (out == "-") {
    std::cout << book.csv;
  } else {
    write_file(out, book.csv);
    say(fmt::format("Wrote {} to the column '{}' of {}", count_of(book.filled, "grade"),
                    book.column, out.string()));
  }
  std::cout.flush();
  for (const std::string& remark : book.remarks) {
    std::cerr << printable(remark) << '\n';
  }
}

void export_feedback(const ResultsFolder& folder, const fs::path& out) {
  std::size_t count = 0;
  for (const Student& student : folder.manifest()->students) {
    const std::string& id = student.sender.id;
    if (!student.submission.empty() && student.grade.score) {
      const Result result = folder.read_result(id);
      write_file(out / (id + ".html"), render_report(result, "html", Audience::student));
      write_file(out / (id + ".txt"), render_report(result, "text", Audience::student));
      ++count;
    } else if (!student.submission.empty()) {
      std::cerr << printable(id) << " has no grade, and so no feedback.\n";
    }
  }
  say(fmt::format("Wrote feedback for {} to {}", count_of(count, "student"), out.string()));
}

// Partners' work goes in once, or they would be the closest match of all.
void export_sources(const ResultsFolder& folder, const fs::path& out) {
  std::set<std::string> written;
  for (const Student& student : folder.manifest()->students) {
    const fs::path sources = folder.sources(student.submission_digest);
    if (!student.submission.empty() && fs::exists(sources) &&
        written.insert(student.submission).second) {
      write_folder(out / student.submission, read_folder(sources));
    }
  }
  say(fmt::format("Wrote the sources of {} to {}", count_of(written.size(), "submission"),
                  out.string()));
}

void export_marks_sheet(const ResultsFolder& folder, const Options& options) {
  const std::string sheet = blank_marks_sheet(folder);
  if (options.out == "-") {
    std::cout << sheet;
    return;
  }
  const std::string name = "marks.csv";
  const fs::path out =
      options.out.empty() ? folder.path() / "export" / name : fs::path(options.out);
  if (options.out.empty()) {
    clear_export(folder.path(), name);
  } else if (fs::is_regular_file(out) && !fs::is_empty(out) && read_file(out) != sheet) {
    throw Error("{} may hold marks, and would be overwritten: choose another --out", options.out);
  }
  write_file(out, sheet);
  if (options.out.empty()) {
    seal_export(folder.path(), name);
  }
  say(fmt::format("Wrote {}. Fill in points and comments, and give it to 'grade' as --marks.",
                  out.string()));
}

int run_export(const Options& options) {
  update_grades(options.folder);
  const ResultsFolder folder(options.folder, ResultsFolder::Use::read);
  if (const Shard shard = folder.manifest()->shard; shard.count > 1) {
    throw Error("{} holds only shard {}: merge the shards first", options.folder, shard.text());
  }
  if (options.target == "marks") {
    export_marks_sheet(folder, options);
    return exit_done;
  }
  if (options.target != "sources") {
    vet_grades(folder, options.unfinished ? Unfinished::allow : Unfinished::refuse);
  }
  const bool is_folder = options.target == "feedback" || options.target == "sources";
  const std::string name = options.target + (is_folder ? "" : ".csv");
  const fs::path out =
      options.out.empty() ? folder.path() / "export" / name : fs::path(options.out);
  Gradebook book;
  if (!is_folder) {
    book = gradebook_for(folder, options, out);
  } else if (!(options.sheet + options.column + options.points + options.out_of).empty()) {
    throw Error("--sheet, --column, --points and --out-of are for gradebooks, not for {}",
                options.target);
  } else if (!options.out.empty() && fs::exists(out) &&
             !(fs::is_directory(out) && fs::is_empty(out))) {
    throw Error("{} is not an empty folder: choose another --out", out.string());
  }

  if (options.out.empty()) {
    clear_export(folder.path(), name);
  }
  if (is_folder) {
    make_folders(out);
    (options.target == "feedback" ? export_feedback : export_sources)(folder, out);
  } else {
    export_gradebook(book, out);
  }
  if (options.out.empty()) {
    seal_export(folder.path(), name);
  }
  return exit_done;
}

}  // namespace

Command export_command() {
  const auto options = std::make_shared<Options>();
  constexpr auto required = Argument::Need::required;
  return {"export",
          "Write a gradebook, feedback files or tidy sources",
          {{"DIR", &options->folder, "", "The --out folder of 'grade' or 'merge'", required},
           {.name = "--to",
            .target = &options->target,
            .value_name = "TARGET",
            .help = "What to write",
            .need = required,
            .choices = {"canvas", "moodle", "blackboard", "brightspace", "feedback", "sources",
                        "marks"}},
           {"--out", &options->out, "PATH", "The file or folder to write (default: in DIR/export)"},
           {"--sheet", &options->sheet, "FILE",
            "The gradebook that the platform exported (default: the roster)"},
           {"--column", &options->column, "TITLE",
            "The column to fill (default: the assignment's title)"},
           {.name = "--points",
            .target = &options->points,
            .value_name = "PART",
            .help = "What goes in it; by default the total",
            .choices = {"total", "score", "extra-credit"}},
           {"--out-of", &options->out_of, "N", "Scales the grades so that full marks are N"},
           {"--unfinished", &options->unfinished, "",
            "Exports even grades that still wait for marks by hand"}},
          [options] { return run_export(*options); }};
}

}  // namespace gradekit
