// Writes the source file that defines date_names(). Usage: list_date_names OUTPUT

#include <unicode/udat.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

#include <fstream>
#include <set>
#include <string>
#include <utility>

namespace {

constexpr std::pair<UDateFormatSymbolType, const char*> kinds[] = {
    {UDAT_MONTHS, "month"},
    {UDAT_SHORT_MONTHS, "month"},
    {UDAT_STANDALONE_MONTHS, "month"},
    {UDAT_STANDALONE_SHORT_MONTHS, "month"},
    {UDAT_WEEKDAYS, "weekday"},
    {UDAT_SHORT_WEEKDAYS, "weekday"},
    {UDAT_AM_PMS, "half_day"}};

std::string name_in(const UDateFormat* format, UDateFormatSymbolType type, int index) {
  UErrorCode status = U_ZERO_ERROR;
  UChar name[100] = {};
  char text[400] = {};
  udat_getSymbols(format, type, index, name, std::size(name), &status);
  u_strToUTF8(text, sizeof text, nullptr, name, -1, &status);
  return text;
}

void add_rows(const std::string& locale, std::set<std::string>& rows) {
  const std::string language = locale.substr(0, locale.find('_'));
  if (language.size() != 2) {
    return;
  }
  UErrorCode status = U_ZERO_ERROR;
  UDateFormat* format = udat_open(UDAT_NONE, UDAT_LONG, (locale + "@calendar=gregorian").c_str(),
                                  u"UTC", -1, nullptr, 0, &status);
  for (const auto& [type, kind] : kinds) {
    for (int index = 0; U_SUCCESS(status) != 0 && index < udat_countSymbols(format, type);
         ++index) {
      // A numbered month, such as Japan's, is read as a number.
      const std::string text = name_in(format, type, index);
      if (!text.empty() && text.find_first_of("0123456789") == std::string::npos) {
        rows.insert("{\"" + language + "\", DateName::" + kind + ", " + std::to_string(index + 1) +
                    ", R\"(" + text + ")\"},\n");
      }
    }
  }
  udat_close(format);
}

}  // namespace

int main(int argc, char** argv) {
  std::set<std::string> rows;
  for (int index = 0; index < uloc_countAvailable(); ++index) {
    add_rows(uloc_getAvailable(index), rows);
  }
  std::ofstream out(argc == 2 ? argv[1] : "");
  out << "#include \"grading/calendar/date_names.hpp\"\n\n"
         "std::span<const gradekit::DateName> gradekit::date_names() {\n"
         "static constexpr DateName names[] = {\n";
  for (const std::string& row : rows) {
    out << row;
  }
  out << "};\nreturn names;\n}\n" << std::flush;
  return out ? 0 : 1;
}
