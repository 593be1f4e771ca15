#include <algorithm>

#include "grading/course/marking/views.hpp"
#include "grading/report/content.hpp"
#include "grading/report/evidence.hpp"
#include "grading/report/problems.hpp"
#include "grading/report/source_view.hpp"
#include "grading/report/svg.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Beyond these a page would be slow to open, and nobody wrote that much by hand.
constexpr std::size_t most_bytes_of_a_file = 300'000;
constexpr std::size_t most_bytes_of_all = 1'000'000;

bool is_document(std::string_view bytes) {
  return bytes.starts_with("%PDF") || bytes.starts_with("{\\rtf");
}

Json files_of(const FileSet& files) {
  std::vector<std::string> names = names_of(files);
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return is_code_name(name); });
  Json views = Json::array();
  std::size_t shown = 0;
  for (const std::string& name : names) {
    const std::string& bytes = files.at(name);
    const std::string text = is_document(bytes) ? "" : decode_text(bytes).text;
    Json view = {{"name", name}, {"lines", Json::array()}, {"left_out", ""}};
    if (is_document(bytes) || text.find('\0') != std::string::npos) {
      view["left_out"] = "This is not a text file.";
    } else if (text.size() > most_bytes_of_a_file || shown + text.size() > most_bytes_of_all) {
      view["left_out"] = "Too large to show here.";
    } else {
      shown += text.size();
      view["lines"] = json_array_of(highlighted_lines(name, text),
                                    [](const Html& line) { return line.markup; });
    }
    views.push_back(std::move(view));
  }
  return views;
}

Json problem_view(const Problem& problem) {
  const CheckResult& check = *problem.first;
  Html evidence = details_list(details_of(check));
  for (const Picture& picture : check.finding.pictures) {
    evidence += figure_of(picture);
  }
  return {{"title", name_of(check)},
          {"points", points_text(check)},
          {"others", problem.others.size()},
          {"message", check.mistake.empty() ? check.finding.message : check.mistake},
          {"file", check.finding.location.file},
          {"line", check.finding.location.line},
          {"evidence", evidence.markup}};
}

Json remark_view(const LineRemark& remark) {
  return {{"file", remark.location.file},
          {"line", remark.location.line},
          {"tone", remark.tone},
          {"label", remark.label},
          {"text", remark.text}};
}

}  // namespace

FileSet files_sent(const OpenClass& open, const Work& work, const Result& result) {
  FileSet files = result.sources;
  files.merge(open.attachments_of(work));
  return files;
}

Json work_view(const OpenClass& open, const Work& work) {
  Result result = open.result_of(work);
  Json marks = marks_view(open, work, result);
  // The rest is what the machine found.
  result.comments.clear();
  std::erase_if(result.checks, [&](const CheckResult& check) {
    return std::ranges::count(open.manifest().by_hand, check.id, &HandCheck::id) > 0;
  });
  std::vector<std::string> summary = verdict_of(result);
  std::ranges::transform(result.adjustments, std::back_inserter(summary), adjustment_text);
  summary.insert(summary.end(), result.notes.begin(), result.notes.end());
  return {{"key", work.key},
          {"digest", version_of(work, result)},
          {"summary", summary},
          {"files", files_of(files_sent(open, work, result))},
          {"problems", json_array_of(problems_of(result).explained, problem_view)},
          {"remarks", json_array_of(remarks_at_lines(result), remark_view)},
          {"marks", std::move(marks)}};
}

}  // namespace gradekit
