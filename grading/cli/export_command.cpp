#include <fmt/core.h>

#include <iostream>
#include <memory>

#include "grading/cli/class_arguments.hpp"
#include "grading/cli/commands.hpp"
#include "grading/course/roster/spreadsheet.hpp"
#include "grading/course/term/term_export.hpp"
#include "harness/util/encoding.hpp"

namespace gradekit {
namespace {

int run_export(const ExportOptions& options) {
  require_known_encoding(options.encoding);
  const auto [name, content, what, remarks] = make_export(options);
  if (options.out == "-" && std::holds_alternative<std::string>(content)) {
    std::cout << std::get<std::string>(content);
  } else {
    fs::path out = options.out;
    if (out.empty()) {
      const fs::path folder = options.folder;
      out = folder / "export" / name;
      replace_keeping_edits(out, folder / "state/exported" / name, content);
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
