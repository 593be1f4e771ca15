#include "grading/report/html.hpp"

#include <cctype>

#include "harness/installation/installation.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    switch (c) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      case '\'':
        escaped += "&#39;";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

std::string path_to_url(std::string_view path) {
  std::string url;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool safe = (byte < 0x80 && std::isalnum(byte) != 0) || contains("/.-_", {&c, 1});
    url += safe ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return url;
}

std::string page_frame(std::string_view title, const Html& body, std::string_view script) {
  return html(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'{}">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<main>
{}</main>
{}</body>
</html>
)",
              script.empty() ? Html() : html("; script-src 'unsafe-inline'"), title,
              Html{std::string(resource("grading/report/assets/page.css"))}, body,
              script.empty() ? Html() : html("<script>\n{}</script>\n", Html{std::string(script)}))
      .markup;
}

}  // namespace gradekit
