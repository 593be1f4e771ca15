#include "grading/intake/platform_metadata.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <utility>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Ruby's "2031-02-03 12:05:06.000000000 Z", in ISO 8601.
std::string iso_time(const std::string& text) {
  constexpr std::string_view shape = "0000-00-00 00:00:00";
  const auto fits = [](char wanted, char c) {
    return wanted == '0' ? c >= '0' && c <= '9' : c == wanted || (wanted == ' ' && c == 'T');
  };
  if (!std::ranges::equal(shape, text.substr(0, shape.size()), fits)) {
    return "";
  }
  const auto zone_start = text.find_first_not_of(".0123456789 ", shape.size());
  std::string zone = zone_start == std::string::npos ? "Z" : text.substr(zone_start);
  if (zone.size() == 5) {
    zone.insert(3, ":");
  }
  return text.substr(0, 10) + 'T' + text.substr(11, 8) + (zone == "UTC" ? "Z" : zone);
}

GradescopeMetadata parse_details(const std::string& text) {
  const auto scalar = [](const YAML::Node& node) {
    return node && node.IsScalar() ? printable_line(node.Scalar()) : "";
  };
  try {
    const YAML::Node node = YAML::Load(text);
    const YAML::Node time = node[":created_at"];
    GradescopeMetadata details{.submitted_at =
                                   iso_time(scalar(time && time.IsMap() ? time["utc"] : time))};
    for (const YAML::Node& person : node[":submitters"]) {
      details.people.push_back({.name = scalar(person[":name"]),
                                .student_id = scalar(person[":sid"]),
                                .email = scalar(person[":email"])});
    }
    return details;
  } catch (const YAML::Exception&) {
    return {};
  }
}

}  // namespace

// Its labels are in the instructor's language, so it is read by its shape. The first line names the
// student, and the last list has two indented lines for each file: its own name, and its name here.
BlackboardReceipt parse_blackboard_receipt(std::string_view bytes) {
  BlackboardReceipt receipt;
  std::string previous;
  bool named = false;
  for (const std::string& line : split_lines(replace_all(decode_text(bytes).text, "：", ":"))) {
    const auto colon = line.find(':');
    if (colon == std::string::npos) {
      continue;
    }
    const std::string value = printable_line(trim(line.substr(colon + 1)));
    if (!std::exchange(named, true)) {
      const auto bracket = value.ends_with(')') ? value.rfind('(') : std::string::npos;
      receipt.person.name = trim(value.substr(0, bracket));
      if (bracket != std::string::npos) {
        receipt.person.login = value.substr(bracket + 1, value.size() - bracket - 2);
      }
    } else if (line.starts_with('\t') || line.starts_with(' ')) {
      receipt.original_names[value] = std::exchange(previous, value);
    } else {
      receipt.original_names.clear();
      previous.clear();
    }
  }
  return receipt;
}

// The file holds every attempt's output, which can be vast and is the students' own text. So the
// two keys that matter are cut out by their indentation, and each submission is parsed on its own.
std::map<std::string, GradescopeMetadata> parse_gradescope_metadata(std::string_view text) {
  std::map<std::string, std::string> excerpts;
  std::string* excerpt = nullptr;
  std::size_t key_indent = 0;
  bool wanted = false;
  text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::size_t indent = line.find_first_not_of(" \r");
    if (indent == 0 && line.starts_with("submission_")) {
      excerpt = &excerpts[std::string(line.substr(0, line.find(':')))];
      key_indent = 0;
    } else if (excerpt != nullptr && indent != 0 && indent != std::string_view::npos) {
      key_indent = key_indent == 0 ? indent : key_indent;
      if (indent == key_indent && line[indent] != '-') {
        const std::string_view key = line.substr(indent);
        wanted = key.starts_with(":submitters:") || key.starts_with(":created_at:");
      }
      if (wanted) {
        excerpt->append(line).push_back('\n');
      }
    }
  }
  std::map<std::string, GradescopeMetadata> metadata;
  for (const auto& [name, yaml] : excerpts) {
    metadata[name] = parse_details(yaml);
  }
  return metadata;
}

}  // namespace gradekit
