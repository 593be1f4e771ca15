#include "grading/report/evidence.hpp"

namespace gradekit {

// A browser drops the first newline in <pre>, so one is added to protect the text's own.
Html code_block(const std::string& text) {
  return html("<pre tabindex=\"0\">\n{}</pre>", text);
}

Html details_list(const std::vector<FailureDetail>& details) {
  Html parts;
  for (const FailureDetail& part : details) {
    parts += html(
        "<dt>{}</dt><dd>{}</dd>\n", part.label,
        part.kind != FailureDetail::Kind::prose ? code_block(part.text) : html("{}", part.text));
  }
  return html("<dl>\n{}</dl>", parts);
}

}  // namespace gradekit
