// Writes the pages of an invented class of 300 into a folder.

#include <cmath>

#include "grading/report/pages.hpp"
#include "grading/report/tests/samples.hpp"
#include "harness/util/files.hpp"

namespace gradekit {
namespace {

Result with_plot(Result result) {
  std::vector<Series> series = {{"falling"}, {"rising"}};
  for (int round = 1; round <= 200; ++round) {
    series[0].points.push_back({round * 5.0, 30 + 70 / std::sqrt(round)});
    series[1].points.push_back({round * 5.0, 70 - 70 / std::sqrt(round)});
  }
  result.checks[0].finding.pictures = {plot_picture("Two curves", "round", series)};
  return result;
}

void write_pages(const fs::path& folder) {
  ClassSummary summary{"A stack", {}, {{Concern::no_submission, "Absent Example", ""}}};
  // Enough for their list to start folded.
  summary.attention.resize(20, summary.attention.front());
  const auto add = [&](Result result, const std::string& id, const std::string& name) {
    result.sender.id = id;
    result.sender.name = name;
    const std::string page = "students/" + id + ".html";
    summary.students.push_back(summarize(result, page));
    write_file(folder / page, student_page(result, Audience::instructor, "../index.html"));
    write_file(folder / "feedback" / (id + ".html"), student_page(result, Audience::student));
  };
  add(with_sources(with_plot(mixed_result())), "mixed #1?", "Zoë Example");
  add(with_sources(unbuilt_result()), "unbuilt", "Unbuilt Example");
  add(error_result(), "error", "Unlucky Example");
  add(result_holding(hostile_text() + std::string(300, 'W')), "hostile", hostile_text());
  add(perfect_result(), "perfect", "Perfect Example");
  for (int i = 5; i < 300; ++i) {
    Result result = i % 5 == 0 ? mixed_result() : perfect_result();
    result.score = i % 5 == 0 ? 3 + i % 7 : 10;
    result.sender = {"s" + std::to_string(i), "Student " + std::to_string(i)};
    summary.students.push_back(summarize(result, ""));
  }
  write_file(folder / "index.html", class_page(summary));
}

}  // namespace
}  // namespace gradekit

int main(int argc, char** argv) {
  if (argc != 2) {
    return 2;
  }
  gradekit::write_pages(argv[1]);
}
