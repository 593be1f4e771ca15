#include "grading/report/text_page.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The Select Graphic Rendition parameters of each Ink.
constexpr std::array<std::string_view, 6> ink_codes = {"", "1", "2", "1;31", "1;32", "1;33"};

constexpr std::size_t label_width = 10;

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (std::string line : split_lines(text)) {
    while (width > 0 && line.size() > width) {
      const std::size_t cut = std::min(line.rfind(' ', width), line.find(' ', width));
      if (cut == std::string::npos) {
        break;
      }
      lines.push_back(line.substr(0, cut));
      line.erase(0, cut + 1);
    }
    lines.push_back(line);
  }
  return lines;
}

}  // namespace

TextStyle standard_output_style() {
  if (isatty(STDOUT_FILENO) == 0) {
    return {};
  }
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return {.colour = (no_colour == nullptr || *no_colour == '\0') &&
                    (terminal == nullptr || std::string_view(terminal) != "dumb"),
          .width = size.ws_col == 0 ? 0 : std::clamp<std::size_t>(size.ws_col, 40, 100)};
}

std::size_t TextPage::line_count() const {
  return static_cast<std::size_t>(std::ranges::count(m_text, '\n'));
}

std::string TextPage::paint(std::string_view text, Ink ink) const {
  if (!m_style.colour || ink == Ink::plain || trim(text).empty()) {
    return printable_line(text);
  }
  return fmt::format("\x1b[{}m{}\x1b[0m", ink_codes.at(static_cast<std::size_t>(ink)),
                     printable_line(text));
}

void TextPage::line(std::string_view painted) {
  m_text.append(trim_end(painted, " ")).append("\n");
}

void TextPage::gap() {
  m_text += m_text.empty() ? "" : "\n";
}

void TextPage::prose(const std::string& indent, std::string_view text, Ink ink) {
  const std::size_t room = m_style.width == 0 ? 0 : m_style.width - indent.size();
  for (const std::string& part : wrapped(text, room)) {
    line(indent + paint(part, ink));
  }
}

void TextPage::labelled(const std::string& indent, const std::string& label, std::string_view text,
                        Wrap wrap) {
  const bool wraps = wrap == Wrap::yes && m_style.width > 0;
  std::string margin = label + ":";
  for (const std::string& part :
       wrapped(printable(text), wraps ? m_style.width - indent.size() - label_width : 0)) {
    margin.resize(label_width, ' ');
    line(fmt::format("{}{}{}", indent, paint(margin, Ink::faint), part));
    margin.clear();
  }
}

}  // namespace gradekit
