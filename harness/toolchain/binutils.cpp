#include "harness/toolchain/binutils.hpp"

#include <cstdlib>

#include "harness/toolchain/messages.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A table of lines is far longer than any compiler's messages.
Limits with_room_for_listings(Limits limits) {
  limits.diagnostics_kb = std::max(limits.diagnostics_kb, 64 << 10);
  return limits;
}

// The compiler recorded its own temporary folder, and mostly "./" after it.
std::optional<Location> place_in_build(std::string_view text) {
  std::size_t start = text.find("/./");
  if (const std::size_t folder = text.rfind("/gradekit-");
      start == std::string_view::npos && folder != std::string_view::npos) {
    start = text.find('/', folder + 1);
  }
  return leading_location(start == std::string_view::npos ? text : text.substr(start + 1));
}

std::string product_of_tool(const std::string& name, ToolResult result) {
  if (!result.succeeded) {
    throw Error("{} failed; is binutils installed?\n{}{}", name, abridge(result.log, 1000),
                result.broken_limit);
  }
  return std::move(result.product);
}

}  // namespace

Binutils::Binutils(const Toolchain& toolchain, const Confinement& confinement, const Limits& limits)
    : m_folder(toolchain.compiler.parent_path()),
      m_tools(confinement, with_room_for_listings(limits), Launch::Role::compiler) {}

ToolResult Binutils::run(const std::string& name, const Arguments& arguments,
                         const FileSet& files) const {
  for (const fs::path& tool : {m_folder / name, fs::path("/usr/bin") / name}) {
    if (fs::exists(tool)) {
      return m_tools.run(tool, arguments, files);
    }
  }
  return {};
}

std::map<std::string, Location> Binutils::definitions(const std::string& object) const {
  const Arguments arguments = {"--line-numbers", "--defined-only", "--extern-only", "object"};
  std::map<std::string, Location> places;
  for (const std::string& line :
       split_lines(product_of_tool("nm", run("nm", arguments, {{"object", object}})))) {
    const std::vector<std::string> parts = split(line, '\t');
    if (const auto place = parts.size() == 2 ? place_in_build(parts[1]) : std::nullopt) {
      places[split(parts[0], ' ').back()] = *place;
    }
  }
  return places;
}

std::string Binutils::renamed(const std::string& object, const std::set<std::string>& symbols,
                              const std::string& suffix) const {
  std::string pairs;
  for (const std::string& symbol : symbols) {
    pairs += fmt::format("{0} {0}{1}\n", symbol, suffix);
  }
  return pairs.empty()
             ? object
             : product_of_tool("objcopy",
                               run("objcopy", {"--redefine-syms=pairs", "object", product_name},
                                   {{"object", object}, {"pairs", pairs}}));
}

// addr2line answers each address with a line for it, then two for each function inlined there.
std::map<std::uint64_t, std::vector<Binutils::Call>> Binutils::calls_at(
    const fs::path& program, const std::set<std::uint64_t>& addresses) const {
  std::string listed;
  for (const std::uint64_t address : addresses) {
    listed += fmt::format("{:#x}\n", address);
  }
  const ToolResult answer = run("addr2line", {"-a", "-i", "-f", "-e", "program", "@addresses"},
                                {{"program", read_file(program)}, {"addresses", listed}});
  std::map<std::uint64_t, std::vector<Call>> calls;
  std::uint64_t address = 0;
  std::string symbol;
  for (const std::string& line : split_lines(answer.product)) {
    if (line.starts_with("0x")) {
      address = std::strtoull(line.c_str(), nullptr, 16);
    } else if (const auto place = place_in_build(line); place && place->line > 0) {
      calls[address].push_back({*place, symbol});
    }
    symbol = line;
  }
  return calls;
}

std::vector<Binutils::Row> Binutils::line_table(const fs::path& program) const {
  const ToolResult answer = run("readelf", {"--wide", "--debug-dump=decodedline", "program"},
                                {{"program", read_file(program)}});
  std::vector<Row> rows;
  for (const std::string& text : split_lines(answer.product)) {
    if (const std::size_t at = text.rfind(" 0x"); at != std::string::npos) {
      const std::string_view place = trim(std::string_view(text).substr(0, at));
      const std::size_t gap = std::min(place.rfind(' '), place.size());
      rows.push_back({fs::path(trim(place.substr(0, gap))).filename(),
                      std::atoi(std::string(place.substr(gap)).c_str()),
                      std::strtoull(&text[at], nullptr, 16)});
    }
  }
  return rows;
}

// " <2><103>: Abbrev Number: 16 (DW_TAG_variable)" and then "  <104>  DW_AT_name : (string) n".
// With --wide, newer versions put the form before a value, and a type's name after its offset.
std::vector<Binutils::DebugEntry> Binutils::debug_entries(const fs::path& program) const {
  constexpr std::string_view tag_start = "(DW_TAG_";
  constexpr std::string_view attribute_start = " DW_AT_";
  const ToolResult answer =
      run("readelf", {"--wide", "--debug-dump=info", "program"}, {{"program", read_file(program)}});
  std::vector<DebugEntry> entries;
  for (const std::string& line : split_lines(answer.product)) {
    const std::string_view text = line;
    if (const std::size_t at = text.find(attribute_start); at != text.npos && !entries.empty()) {
      const std::string_view rest = text.substr(at + attribute_start.size());
      std::string_view value = trim(rest.substr(std::min(rest.find(':'), rest.size() - 1) + 1));
      while (value.starts_with('(') && contains(value, " ")) {
        value.remove_prefix(std::min(value.find(' ', value.find(')')), value.size()));
        value = trim(value);
      }
      entries.back().attributes.emplace(rest.substr(0, rest.find_first_of(" :")), value);
    } else if (const std::size_t tag = text.find(tag_start);
               tag != text.npos && text.starts_with(" <") && contains(text, "><")) {
      entries.push_back({std::atoi(&line[2]),
                         std::strtoull(&line[line.find("><") + 2], nullptr, 16),
                         std::string(trim_end(text.substr(tag + tag_start.size()), ")"))});
    }
  }
  return entries;
}

}  // namespace gradekit
