#include "grading/report/source_view.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>
#include <unordered_set>

#include "grading/report/content.hpp"
#include "grading/report/problems.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Nobody wrote more than this by hand, and a page must stay quick to open.
constexpr std::size_t most_bytes_of_a_file = 200'000;
constexpr std::size_t most_bytes_of_all = 600'000;
// With more lines than this in all, files without a remark start folded.
constexpr std::ptrdiff_t most_lines_unfolded = 400;

constexpr std::string_view keywords =
    " alignas alignof and auto bool break case catch char class concept const const_cast consteval"
    " constexpr continue decltype default delete do double dynamic_cast else enum explicit extern"
    " false final float for friend goto if inline int long mutable namespace new noexcept not"
    " nullptr operator or override private protected public reinterpret_cast requires return short"
    " signed sizeof static static_assert static_cast struct switch template this throw true try"
    " typedef typename union unsigned using virtual void volatile while ";

bool is_keyword(const std::string& word) {
  static const std::vector<std::string> listed = words_of(keywords);
  static const std::unordered_set<std::string> all(listed.begin(), listed.end());
  return all.contains(word);
}

// For each byte, the one-letter class that colours it: comment, literal, keyword or a space.
std::string classes_of(std::string_view text) {
  const std::string uncommented = without_comments(text);
  const std::string code = bare_code(text);
  std::string classes(text.size(), ' ');
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ' ' && at > 0) {
      classes[at] = classes[at - 1];
    } else if (code[at] != text[at]) {
      classes[at] = uncommented[at] != text[at] ? 'c' : 'l';
    } else if (is_name_character(code[at]) && (at == 0 || !is_name_character(code[at - 1]))) {
      const auto start = code.begin() + static_cast<std::ptrdiff_t>(at);
      const std::string word(start, std::find_if_not(start, code.end(), is_name_character));
      const char otherwise = is_keyword(word) ? 'k' : ' ';
      const bool is_number = std::isdigit(static_cast<unsigned char>(word[0])) != 0;
      classes.replace(at, word.size(), word.size(), is_number ? 'l' : otherwise);
      at += word.size() - 1;
    }
  }
  return classes;
}

Html highlighted(std::string_view line, std::string_view classes) {
  Html markup;
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t end = std::min(classes.find_first_not_of(classes[at], at), line.size());
    const std::string_view part = line.substr(at, end - at);
    markup += classes[at] == ' '
                  ? html("{}", part)
                  : html(R"(<span class="{}">{}</span>)", classes.substr(at, 1), part);
    at = end;
  }
  return markup;
}

int line_count(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, '\n')) +
         (text.empty() || text.ends_with('\n') ? 0 : 1);
}

bool is_small_enough(const FileSet& files, const std::string& name) {
  std::size_t bytes = 0;
  for (auto file = files.begin(); file != files.upper_bound(name); ++file) {
    bytes += file->second.size() > most_bytes_of_a_file ? 0 : file->second.size();
  }
  return files.at(name).size() <= most_bytes_of_a_file && bytes <= most_bytes_of_all;
}

/// One file's, by line. Those that fit no line are at 0.
using RemarksByLine = std::map<int, Html>;

Html lines_of(const std::string& name, std::string_view text, const RemarksByLine& remarks) {
  Html lines;
  int number = 0;
  for (const Html& line : highlighted_lines(name, text)) {
    const auto found = remarks.find(++number);
    const bool noted = found != remarks.end();
    lines += html("<div class=\"line{}\" data-line=\"{}\"{}><code>{}</code></div>\n{}",
                  noted ? " noted" : "", number,
                  noted ? html(" id=\"{}\"", line_anchor({name, number})) : Html(), line,
                  noted ? found->second : Html());
  }
  return lines;
}

}  // namespace

std::vector<Html> highlighted_lines(std::string_view name, std::string_view text) {
  const std::string classes = is_code_name(name) ? classes_of(text) : std::string(text.size(), ' ');
  std::vector<Html> lines;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    const std::string_view line = trim_end(text.substr(at, end - at), "\r");
    lines.push_back(highlighted(line, std::string_view(classes).substr(at, line.size())));
    at = end + 1;
  }
  return lines;
}

std::vector<LineRemark> remarks_at_lines(const Result& result) {
  std::vector<LineRemark> remarks;
  // One faulty line often fails many checks in the same words.
  const auto add = [&](LineRemark remark) {
    const auto is_same = [&](const LineRemark& other) {
      return std::tie(other.location.file, other.location.line, other.text) ==
             std::tie(remark.location.file, remark.location.line, remark.text);
    };
    if (!remark.location.file.empty() && std::ranges::none_of(remarks, is_same)) {
      remarks.push_back(std::move(remark));
    }
  };
  for (const Diagnostic& diagnostic : result.diagnostics) {
    add({diagnostic.location, "bad", "Error", diagnostic.message});
  }
  for (const Problem& problem : problems_of(result).explained) {
    const CheckResult& check = *problem.first;
    add({check.finding.location, "bad", name_of(check), check.finding.message});
  }
  for (const CheckResult& check : result.checks) {
    // Later failures at a line that already has a remark tell nothing new.
    const auto is_there = [&](const LineRemark& remark) {
      return place_of(result, remark.location) == place_of(result, check.finding.location);
    };
    if (std::ranges::none_of(remarks, is_there)) {
      add({check.finding.location, "bad", name_of(check), check.finding.message});
    }
    for (const LineNote& note : check.finding.line_notes) {
      add({note.location, went_wrong(check.status) ? "bad" : "mild", name_of(check), note.message});
    }
  }
  for (const LineNote& warning : result.warnings) {
    add({warning.location, "mild", "Warning", warning.message});
  }
  for (const LineNote& comment : result.comments) {
    add({comment.location, "mild", "Comment", comment.message});
  }
  return remarks;
}

bool is_shown(const FileSet& files, const Location& location) {
  return files.contains(location.file) && is_small_enough(files, location.file) &&
         location.line > 0 && location.line <= line_count(files.at(location.file));
}

std::string line_anchor(const Location& location) {
  return fmt::format("line-{}-{}", path_to_url(location.file), location.line);
}

Html source_view(const FileSet& files, const std::vector<LineRemark>& remarks) {
  std::map<std::string, RemarksByLine> placed;
  for (const auto& [location, tone, label, text] : remarks) {
    const int line = is_shown(files, location) ? location.line : 0;
    placed[location.file][line] +=
        html("<div class=\"remark {}\"><strong>{}{}:</strong> {}</div>\n", tone, label,
             line == location.line ? "" : fmt::format(", line {}", location.line), text);
  }
  std::ptrdiff_t all_lines = 0;
  for (const auto& [name, text] : files) {
    all_lines += is_code_name(name) ? line_count(text) : 0;
  }
  Html view;
  for (const auto& [name, text] : files) {
    const bool has_remarks = placed.contains(name);
    if (!has_remarks && !is_code_name(name)) {
      continue;
    }
    RemarksByLine& own = placed[name];
    const Html lines = is_small_enough(files, name)
                           ? lines_of(name, text, own)
                           : html("<div class=\"remark\">Too large to show here.</div>\n");
    view += html(
        "<details class=\"source\" data-file=\"{0}\"{1}><summary><code>{0}</code> "
        "<span class=\"quiet\">{2}</span></summary>\n<div "
        "class=\"code\">\n{3}{4}</div></details>\n",
        name, has_remarks || all_lines <= most_lines_unfolded ? " open" : "",
        count_of(static_cast<std::size_t>(line_count(text)), "line"), own[0], lines);
  }
  return view;
}

}  // namespace gradekit
