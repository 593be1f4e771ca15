#include "grading/report/formats.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "grading/report/content.hpp"
#include "grading/report/pages.hpp"
#include "grading/report/platforms.hpp"
#include "grading/report/text.hpp"
#include "grading/result/audience.hpp"
#include "grading/result/json.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Format {
  enum class Use {
    desk,      ///< For the instructor by default, outside a handout
    shared,    ///< For the student by default
    platform,  ///< The same, and any exit code but 0 means that the grader broke
  };
  std::string_view name;
  Use use;
  std::string (*render)(const Result&, Audience);
};

template <std::string (*Render)(const Result&)>
std::string from_copy(const Result& result, Audience audience) {
  return Render(for_audience(result, audience));
}

std::string plain_text(const Result& result) {
  return text_report(result);
}

std::string lone_page(const Result& result, Audience audience) {
  return student_page(result, audience);
}

constexpr std::array<Format, 9> formats = {{
    {"text", Format::Use::desk, from_copy<plain_text>},
    {"json", Format::Use::desk, from_copy<result_to_json>},
    {"html", Format::Use::shared, lone_page},
    {"github", Format::Use::shared, from_copy<github_log>},
    {"junit", Format::Use::shared, from_copy<junit_report>},
    {"gradescope", Format::Use::platform, gradescope_report},
    {"prairielearn", Format::Use::platform, prairielearn_report},
    {"autolab", Format::Use::platform, from_copy<autolab_report>},
    {"classroom50", Format::Use::platform, from_copy<classroom50_report>},
}};

const Format& format_named(const std::string& name) {
  const auto* found = std::ranges::find(formats, name, &Format::name);
  if (found == formats.end()) {
    throw Error("'{}' is not a format; the formats are {}", name, join(format_names(), ", "));
  }
  return *found;
}

std::vector<Report> pair_up(const ReportOptions& options) {
  std::vector<Report> reports;
  for (const std::string& format : options.formats) {
    reports.push_back({format});
  }
  if (reports.empty()) {
    reports.push_back({"text"});
  }
  std::size_t formats_seen = 0;
  auto output = options.outputs.begin();
  for (const std::string& option : options.order) {
    if (option == "--format") {
      ++formats_seen;
    } else if (output != options.outputs.end()) {
      Report& report = reports.at(std::max<std::size_t>(formats_seen, 1) - 1);
      if (output->empty()) {
        throw Error("--output needs the name of a file, or - for standard output");
      }
      if (!report.output.empty()) {
        throw Error("--format {} has two outputs, {} and {}: put each --output after its --format",
                    report.format, report.output, *output);
      }
      report.output = *output++;
    }
  }
  return reports;
}

void require_own_places(const std::vector<Report>& reports) {
  for (auto report = reports.begin(); report != reports.end(); ++report) {
    const auto same = std::find_if(reports.begin(), report, [&](const Report& earlier) {
      return fs::absolute(earlier.output).lexically_normal() ==
             fs::absolute(report->output).lexically_normal();
    });
    if (same != report) {
      throw Error("the formats {} and {} would both go to {}: give one of them another --output",
                  same->format, report->format,
                  report->output == "-" ? "standard output" : report->output);
    }
    std::error_code ignored;
    if (report->output != "-" && fs::is_directory(report->output, ignored)) {
      throw Error("--output {} is a folder, not a file", report->output);
    }
  }
}

void append_job_summary(const Result& result) {
  const char* path = std::getenv("GITHUB_STEP_SUMMARY");
  if (path != nullptr && *path != '\0' &&
      !(std::ofstream(path, std::ios::app) << github_summary(result) << std::flush)) {
    throw_system_error(fmt::format("cannot write the job summary {}", path));
  }
}

void save(const std::string& path, const std::string& text) {
  std::error_code ignored;
  // A device or a pipe must be written to, not replaced.
  if (path.starts_with("/dev/") || fs::is_other(fs::symlink_status(path, ignored))) {
    if (!(std::ofstream(path, std::ios::app) << text << std::flush)) {
      throw_system_error("cannot write " + path);
    }
  } else {
    write_file_atomically(fs::absolute(path), text);
  }
}

// An editor or a CI service finds a file by its path from the working folder.
Result seen_from_here(Result result, const fs::path& submission) {
  std::error_code error;
  const fs::path folder = fs::relative(submission, error);
  if (!error && fs::is_directory(folder, error) && *folder.begin() != "..") {
    result.root = folder / result.root;
  }
  return result;
}

void write_report(const Result& result, const Report& report) {
  const bool to_file = report.output != "-";
  const bool is_text = report.format == "text";
  const auto text_of = report.verbose ? text_report : short_text_report;
  const std::string text = is_text ? text_of(for_audience(result, report.audience),
                                             to_file ? TextStyle() : standard_output_style())
                                   : render_report(result, report.format, report.audience);
  if (to_file) {
    save(report.output, text);
  } else if (is_text && std::getenv("GITHUB_ACTIONS") != nullptr) {
    std::cout << without_workflow_commands(text);
  } else {
    std::cout << text;
  }
  std::cout.flush();
  if (report.format == "github") {
    append_job_summary(for_audience(result, report.audience));
  }
}

// Whoever reads the reports is taken to read standard error too. A platform that takes its report
// from a file keeps the log from students.
std::string logged_error(const Result& result, const std::vector<Report>& reports) {
  const auto has_own_file = [](const Report& report) {
    return format_named(report.format).use == Format::Use::platform && report.output != "-";
  };
  if (std::ranges::count(reports, Audience::instructor, &Report::audience) > 0 ||
      std::ranges::all_of(reports, has_own_file) || result.public_message == result.message) {
    return result.message;
  }
  return fmt::format("{}\nThe rest is for course staff, who see it with --audience instructor.",
                     result.public_message.empty() ? "the grader failed." : result.public_message);
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const Format& format : formats) {
    names.emplace_back(format.name);
  }
  return names;
}

std::vector<Report> plan_reports(const ReportOptions& options, bool in_handout) {
  std::vector<Report> reports = pair_up(options);
  for (Report& report : reports) {
    const bool at_desk = format_named(report.format).use == Format::Use::desk && !in_handout;
    const bool in_full = options.audience.empty() ? at_desk : options.audience == "instructor";
    report.audience = in_full ? Audience::instructor : Audience::student;
    report.output = report.output.empty() ? "-" : report.output;
    report.verbose = options.verbose;
    if (report.format == "classroom50") {
      require_classroom50_environment();
    }
  }
  require_own_places(reports);
  return reports;
}

int write_reports(const Result& result, const std::vector<Report>& reports,
                  const fs::path& submission) {
  // One place that cannot be written must not cost the other reports.
  std::vector<std::string> failures;
  for (const Report& report : reports) {
    // With no assignment there is no more to it than the error, which goes to standard error.
    if (result.assignment.empty() && result.status == ResultStatus::grader_error &&
        report.output == "-" && format_named(report.format).use == Format::Use::desk) {
      continue;
    }
    try {
      const bool names_files =
          report.format == "text" || report.format == "github" || report.format == "junit";
      write_report(names_files ? seen_from_here(result, submission) : result, report);
    } catch (const Error& error) {
      failures.emplace_back(error.what());
    }
  }
  const bool broke = result.status == ResultStatus::grader_error;
  if (broke) {
    std::cerr << "gradekit: " << printable(logged_error(result, reports)) << '\n';
  }
  if (!failures.empty()) {
    throw Error(join(failures, "\n"));
  }
  if (broke) {
    return 2;
  }
  if (std::ranges::count(reports, "-", &Report::output) == 0) {
    std::cerr << printable_line(title_of(result)) << ": " << score_text(result) << '\n';
  }
  const bool on_platform = std::ranges::any_of(reports, [](const Report& report) {
    return format_named(report.format).use == Format::Use::platform;
  });
  return on_platform || has_full_marks(result) ? 0 : 1;
}

std::string render_report(const Result& result, const std::string& format, Audience audience) {
  const Format& chosen = format_named(format);
  if (chosen.use == Format::Use::platform && audience == Audience::student) {
    return chosen.render(with_handout_replays(result), audience);
  }
  return chosen.render(result, audience);
}

}  // namespace gradekit
