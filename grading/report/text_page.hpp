#pragma once

// Lines for a terminal: coloured, wrapped, and free of any escape but our own.

#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

struct TextStyle {
  bool colour = false;
  std::size_t width = 0;  ///< Where prose is wrapped. 0: nowhere
};

/// Plain unless standard output is a terminal, and without colour under NO_COLOR or TERM=dumb.
TextStyle standard_output_style();

enum class Ink { plain, bold, faint, red, green, yellow };

class TextPage {
public:
  explicit TextPage(const TextStyle& style) : m_style(style) {}

  const std::string& text() const { return m_text; }
  std::size_t line_count() const;

  /// Any bytes as part of one line.
  std::string paint(std::string_view text, Ink ink = Ink::plain) const;
  /// `painted` is made of our own words and what `paint` returned.
  void line(std::string_view painted);
  /// An empty line, except at the top.
  void gap();
  void prose(const std::string& indent, std::string_view text, Ink ink = Ink::plain);

  enum class Wrap { no, yes };
  /// The label, and the text's lines in a column beside it.
  void labelled(const std::string& indent, const std::string& label, std::string_view text,
                Wrap wrap);

private:
  TextStyle m_style;
  std::string m_text;
};

}  // namespace gradekit
