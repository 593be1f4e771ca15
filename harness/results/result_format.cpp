#include "harness/results/result_format.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "harness/util/encoding.hpp"
#include "harness/util/named_files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Form = ResultFormat::Form;
using Verdict = ReportedTest::Verdict;

constexpr std::size_t most_tests = 100'000;
constexpr std::size_t longest_message = 600;

void add_to_message(ReportedTest& test, std::string_view line) {
  if (test.message.size() < longest_message && !trim(line).empty()) {
    test.message += (test.message.empty() ? "" : "\n") + abridge(trim(line), longest_message);
  }
}

// An indented line is a subtest's, or tells why the test above it failed.
std::vector<ReportedTest> read_tap(const std::string& text) {
  static const RE2 point(R"((not )?ok(?:\s+(\d+))?(?:\s+(?:- *)?(.*))?)", RE2::Latin1);
  static const RE2 directive(R"((?i)(?:^|\s)#\s*(?:skip|todo).*)", RE2::Latin1);
  // The solution may have printed something without a newline just before.
  static const RE2 late_point(R"([^#\s].*?(not )?ok (\d+) (?:- *)?(.+))", RE2::Latin1);
  std::vector<ReportedTest> tests;
  unsigned long last_number = 0;
  for (const std::string& line : split_lines(text)) {
    std::string negation;
    std::string number;
    std::string name;
    if (RE2::FullMatch(line, point, &negation, &number, &name) ||
        (RE2::FullMatch(line, late_point, &negation, &number, &name) &&
         number == std::to_string(last_number + 1))) {
      last_number = std::strtoul(number.c_str(), nullptr, 10);
      const Verdict verdict = RE2::Replace(&name, directive, "") ? Verdict::skipped
                              : negation.empty()                 ? Verdict::passed
                                                                 : Verdict::failed;
      tests.push_back(
          {trim(name).empty() ? number : std::string(trim(name)), verdict, "", !number.empty()});
    } else if (!tests.empty() && tests.back().verdict == Verdict::failed &&
               (line.starts_with('#') || line.starts_with(' '))) {
      add_to_message(tests.back(), line.substr(1));
    }
  }
  return tests;
}

// "a.c:12:test_name:FAIL: why", or "TEST(group, name) PASS" from a fixture that is run with -v.
std::vector<ReportedTest> read_unity(const std::string& text) {
  static const RE2 plain(R"(:\d+:([^:]*):(PASS|FAIL|IGNORE)\b:?(.*))", RE2::Latin1);
  static const RE2 fixture(R"((TEST\(\w+, \w+\))(?:.*( PASS)\s*$)?)", RE2::Latin1);
  std::vector<ReportedTest> tests;
  for (const std::string& line : split_lines(text)) {
    std::string name;
    std::string word;
    std::string message;
    std::string passed;
    const bool is_plain = RE2::PartialMatch(line, plain, &name, &word, &message);
    if (name.empty()) {
      RE2::PartialMatch(line, fixture, &name, &passed);
    }
    if (is_plain || !passed.empty()) {
      tests.push_back({name, word == "FAIL"     ? Verdict::failed
                             : word == "IGNORE" ? Verdict::skipped
                                                : Verdict::passed});
      add_to_message(tests.back(), message);
    }
  }
  return tests;
}

std::string without_entities(std::string text) {
  for (const auto& [entity, letter] : {std::pair{"&lt;", "<"},
                                       {"&gt;", ">"},
                                       {"&quot;", "\""},
                                       {"&apos;", "'"},
                                       {"&#10;", "\n"},
                                       {"&#x0A;", "\n"},
                                       {"&amp;", "&"}}) {
    text = replace_all(text, entity, letter);
  }
  return text;
}

std::map<std::string, std::string> attributes_in(re2::StringPiece tag) {
  static const RE2 attribute(R"re(([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'))re", RE2::Latin1);
  std::map<std::string, std::string> values;
  for (std::string name, quoted, single;
       RE2::FindAndConsume(&tag, attribute, &name, &quoted, &single);) {
    values[name] = without_entities(quoted + single);
  }
  return values;
}

// A test counts once its element is closed, so a file that a crash cut short keeps the others.
std::vector<ReportedTest> read_junit(const std::string& text) {
  static const RE2 markup(
      R"re((?s)<!--.*?-->|<!\[CDATA\[(.*?)\]\]>|<(/?[\w:.-]+)((?:[^>"']|"[^"]*"|'[^']*')*)>|([^<]+))re",
      RE2::Latin1);
  std::vector<ReportedTest> tests;
  ReportedTest open;
  bool wants_text = false;
  re2::StringPiece rest(text);
  for (std::string data, tag, inside, words;
       RE2::FindAndConsume(&rest, markup, &data, &tag, &inside, &words);) {
    auto values = attributes_in(inside);
    if (tag.empty() && wants_text) {
      add_to_message(open, data + without_entities(words));
    } else if (tag == "testcase") {
      const std::string& group = values["classname"];
      open = {(group.empty() || group == values["name"] ? "" : group + '.') + values["name"]};
      const std::string& status = values["status"];
      open.verdict = status == "notrun" || status == "disabled" ? Verdict::skipped : open.verdict;
    } else if (tag == "failure" || tag == "error") {
      open.verdict = Verdict::failed;
      add_to_message(open, values["message"]);
    } else if (tag == "skipped" && open.verdict != Verdict::failed) {
      open.verdict = Verdict::skipped;
    }
    if (!tag.empty()) {
      wants_text = (tag == "failure" || tag == "error") && open.message.empty();
    }
    if (tag == "/testcase" || (tag == "testcase" && inside.ends_with('/'))) {
      tests.push_back(open);
    }
  }
  return tests;
}

// A line that says "not ok" also says "ok", so a match within a failure's is none.
std::vector<ReportedTest> read_by_patterns(const ResultFormat& format, const std::string& text) {
  struct Match {
    std::size_t end;
    ReportedTest test;
  };
  std::map<std::size_t, Match> matches;
  for (const auto& [pattern, verdict] :
       {std::pair{format.failed, Verdict::failed}, {format.passed, Verdict::passed}}) {
    const RE2 expression("(?m)" + pattern, RE2::Quiet);
    re2::StringPiece groups[2];
    const int count = std::min(2, 1 + expression.NumberOfCapturingGroups());
    for (std::size_t at = 0;
         !pattern.empty() && at < text.size() && matches.size() < most_tests &&
         expression.Match(text, at, text.size(), RE2::UNANCHORED, groups, count);) {
      const auto start = static_cast<std::size_t>(groups[0].data() - text.data());
      at = start + std::max<std::size_t>(groups[0].size(), 1);
      const auto next = matches.lower_bound(at);
      if (next == matches.begin() || std::prev(next)->second.end <= start) {
        ReportedTest test{std::string(trim({groups[1].data(), groups[1].size()})), verdict};
        if (verdict == Verdict::failed) {
          const std::size_t line = text.rfind('\n', start) + 1;
          add_to_message(test, std::string_view(text).substr(line, text.find('\n', start) - line));
        }
        matches[start] = {at, std::move(test)};
      }
    }
  }
  std::vector<ReportedTest> tests;
  tests.reserve(matches.size());
  for (auto& [start, match] : matches) {
    tests.push_back(std::move(match.test));
  }
  return tests;
}

std::string read_result_pattern(const Table& table, const char* key) {
  std::string pattern = table.text(key);
  const RE2 expression(pattern, RE2::Quiet);
  if (!expression.ok()) {
    table.reject(key, "this is not a pattern: " + expression.error());
  }
  if (RE2::PartialMatch("", expression)) {
    table.reject(key, "this pattern matches even where nothing is printed");
  }
  return pattern;
}

}  // namespace

ResultFormat read_result_format(const Table& table) {
  if (!table.has("results")) {
    return {};
  }
  if (!table.is_text("results")) {
    const Table patterns = table.table("results");
    return {Form::patterns, "", read_result_pattern(patterns, "passed"),
            patterns.has("failed") ? read_result_pattern(patterns, "failed") : ""};
  }
  const std::string text = table.text("results");
  constexpr std::string_view junit = "junit:";
  if (text.starts_with(junit) && stays_inside(text.substr(junit.size()))) {
    return {Form::junit, fs::path(text.substr(junit.size())).lexically_normal()};
  }
  if (text != "tap" && text != "unity") {
    table.reject("results",
                 R"('results' must be "tap", "unity", "junit:FILE" with a file in the working )"
                 "folder, or { passed = 'PATTERN', failed = 'PATTERN' }");
  }
  return {text == "tap" ? Form::tap : Form::unity};
}

void write_result_format(const ResultFormat& format, const TomlWriter& table) {
  if (format.form == Form::patterns) {
    table.table("results").set_text("passed", format.passed);
    if (!format.failed.empty()) {
      table.table("results").set_text("failed", format.failed);
    }
  } else if (format.is_given()) {
    table.set_text("results", format.form == Form::tap     ? "tap"
                              : format.form == Form::unity ? "unity"
                                                           : "junit:" + format.file);
  }
}

std::vector<ReportedTest> read_reported_tests(const ResultFormat& format, std::string_view text) {
  const std::string plain = without_colours(text);
  std::vector<ReportedTest> tests = format.form == Form::tap     ? read_tap(plain)
                                    : format.form == Form::unity ? read_unity(plain)
                                    : format.form == Form::junit ? read_junit(plain)
                                                                 : read_by_patterns(format, plain);
  tests.resize(std::min(tests.size(), most_tests));
  for (ReportedTest& test : tests) {
    test.name = printable_line(test.name);
  }
  return tests;
}

std::string without_colours(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) == "\033[") {
      at = std::min(text.find_first_not_of("0123456789;?", at + 2), text.size());
    } else if (text.substr(at, 3) == "\033(B") {
      at += 2;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

}  // namespace gradekit
