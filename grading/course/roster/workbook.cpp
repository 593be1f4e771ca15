#include "grading/course/roster/workbook.hpp"

#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "grading/course/roster/sheet_rows.hpp"
#include "grading/intake/archive.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Node = pugi::xml_node;

// Some writers give every element a prefix, as in <x:row>.
std::vector<Node> children(const Node& parent, std::string_view name) {
  std::vector<Node> found;
  for (const Node& node : parent) {
    const std::string_view full = node.name();
    if (full.substr(full.find(':') + 1) == name) {
      found.push_back(node);
    }
  }
  return found;
}

Node child(const Node& parent, std::string_view name) {
  const std::vector<Node> found = children(parent, name);
  return found.empty() ? Node() : found.front();
}

// Text in several fonts comes in runs.
std::string text_in(const Node& node) {
  std::string text = child(node, "t").child_value();
  for (const Node& run : children(node, "r")) {
    text += child(run, "t").child_value();
  }
  return replace_all(text, "_x000D_", "\r");
}

// 0 for "A7", and 27 for "AB7".
std::size_t column_of(std::string_view reference) {
  std::size_t number = 0;
  for (const char letter : reference.substr(0, 3)) {
    if (letter >= 'A' && letter <= 'Z') {
      number = number * 26 + static_cast<std::size_t>(letter - 'A' + 1);
    }
  }
  return number - 1;
}

// Less its quoted text, and such parts as [Red].
std::string bare_format(std::string_view code) {
  std::string bare;
  char closing = 0;
  for (const char letter : to_lower(code)) {
    if (closing != 0) {
      closing = letter == closing ? '\0' : closing;
    } else if (letter == '"' || letter == '[') {
      closing = letter == '"' ? '"' : ']';
    } else {
      bare += letter;
    }
  }
  return bare;
}

class Workbook {
public:
  Workbook(std::string_view bytes, const std::string& name) : m_name(name) {
    ArchiveReader reader(bytes, name);
    std::size_t room = 4 * sheet_limit::bytes;
    while (const auto member = reader.next()) {
      const std::string path = clean_path(member->path).value_or("");
      if (path.starts_with("xl/") && (path.ends_with(".xml") || path.ends_with(".rels"))) {
        auto text = reader.read(room);
        if (!text) {
          refuse_large_sheet(name);
        }
        room -= text->size();
        m_parts[path] = std::move(*text);
      }
    }
    if (!m_parts.contains("xl/workbook.xml")) {
      throw Error("{} is an archive, or a workbook of another kind: save the sheet as .xlsx or CSV",
                  name);
    }
  }

  Spreadsheet read() {
    const Node book = part("xl/workbook.xml");
    m_counts_from_1904 = child(book, "workbookPr").attribute("date1904").as_bool();
    std::ranges::transform(children(part("xl/sharedStrings.xml"), "si"),
                           std::back_inserter(m_strings), text_in);
    read_formats(part("xl/styles.xml"));
    std::vector<Node> sheets = children(child(book, "sheets"), "sheet");
    std::erase_if(sheets, [](const Node& sheet) {
      return std::string_view(sheet.attribute("state").as_string("visible")) != "visible";
    });
    if (sheets.empty()) {
      throw Error("{} has no visible sheet", m_name);
    }
    Spreadsheet table = {',', rows_of(part(path_of(sheets.front())))};
    if (sheets.size() > 1) {
      table.notes.push_back(fmt::format("Of the sheets of {}, only the first was read: {}.", m_name,
                                        sheets.front().attribute("name").value()));
    }
    return table;
  }

private:
  // An empty node if the workbook has no such part.
  Node part(const std::string& path) {
    pugi::xml_document& document = m_documents[path];
    std::string& text = m_parts[path];
    if (!text.empty() &&
        !document.load_buffer_inplace(text.data(), text.size(),
                                      pugi::parse_default | pugi::parse_ws_pcdata_single)) {
      throw Error("{} is a damaged workbook: {} cannot be read", m_name, path);
    }
    return document.document_element();
  }

  std::string path_of(const Node& sheet) {
    const auto id = sheet.find_attribute([](const pugi::xml_attribute& attribute) {
      return std::string_view(attribute.name()).ends_with(":id");
    });
    const std::string target = part("xl/_rels/workbook.xml.rels")
                                   .find_child_by_attribute("Id", id.value())
                                   .attribute("Target")
                                   .value();
    return target.starts_with('/') ? target.substr(1) : "xl/" + target;
  }

  void read_formats(const Node& styles) {
    // Of the formats that are built in, only those of dates matter.
    std::map<int, std::string> codes = {{14, "d"}, {15, "d"}, {16, "d"}, {17, "d"}, {22, "d h"}};
    for (const Node& format : children(child(styles, "numFmts"), "numFmt")) {
      codes[format.attribute("numFmtId").as_int()] =
          bare_format(format.attribute("formatCode").value());
    }
    for (const Node& style : children(child(styles, "cellXfs"), "xf")) {
      m_formats.push_back(codes[style.attribute("numFmtId").as_int()]);
    }
  }

  std::string number_text(double number, std::string_view format) const {
    if (format.find_first_of("dy") != std::string_view::npos && std::abs(number) < 1e6) {
      const auto epoch =
          m_counts_from_1904 ? cctz::civil_second(1904) : cctz::civil_second(1899, 12, 30);
      const cctz::civil_second time = epoch + std::llround(number * 86400);
      const bool is_day = time == cctz::civil_day(time) && !contains(format, "h");
      return cctz::format(is_day ? "%Y-%m-%d" : "%Y-%m-%d %H:%M:%S",
                          cctz::convert(time, cctz::utc_time_zone()), cctz::utc_time_zone());
    }
    // A spreadsheet keeps 15 digits.
    const bool is_padded = format.find_first_not_of('0') == std::string_view::npos;
    return fmt::format("{:0>{}.15g}", number, is_padded ? format.size() : 0);
  }

  std::string cell_text(const Node& cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = child(cell, "v").text();
    if (type == "inlineStr") {
      return text_in(child(cell, "is"));
    }
    if (type == "s") {
      return !value.empty() && value.as_uint() < m_strings.size() ? m_strings[value.as_uint()] : "";
    }
    const std::size_t style = cell.attribute("s").as_uint();
    const auto number = type == "n" ? parse_number(value.get()) : std::nullopt;
    return number ? number_text(*number, style < m_formats.size() ? m_formats[style] : "")
                  : value.get();
  }

  std::vector<SpreadsheetRow> rows_of(const Node& sheet) const {
    SheetRows rows(m_name);
    std::size_t line = 0;
    for (const Node& row : children(child(sheet, "sheetData"), "row")) {
      line = row.attribute("r").as_ullong(line + 1);
      std::size_t next = 0;
      for (const Node& cell : children(row, "c")) {
        const auto reference = cell.attribute("r");
        const std::size_t column = reference.empty() ? next : column_of(reference.value());
        rows.set_cell(column, cell_text(cell));
        next = column + 1;
      }
      rows.end_row(line);
    }
    return rows.take();
  }

  std::string m_name;
  FileSet m_parts;
  std::map<std::string, pugi::xml_document> m_documents;  ///< They point into m_parts
  std::vector<std::string> m_strings;
  std::vector<std::string> m_formats;  ///< By a cell's style
  bool m_counts_from_1904 = false;
};

}  // namespace

Spreadsheet parse_workbook(std::string_view bytes, const std::string& name) {
  try {
    return Workbook(bytes, name).read();
  } catch (const Refusal& refusal) {
    throw Error(refusal.what());
  }
}

}  // namespace gradekit
