#include "harness/locate/locator.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "harness/locate/loop_finder.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/toolchain/symbols.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_callers = 4;
constexpr std::size_t longest_quote = 160;

struct Frame {
  Location location;
  std::string function;

  bool is_at(const Frame& other) const {
    return location.line == other.location.line && location.file == other.location.file;
  }
};

// The student's own calls, from the outermost inwards.
using Trail = std::vector<Frame>;

// "Stack::push" for any overload or instance of it. Empty for what has no name in the source.
std::string function_name(const std::string& symbol) {
  std::string full =
      replace_all(demangle(symbol.substr(0, symbol.find('.'))), "(anonymous namespace)::", "");
  std::string name;
  int depth = 0;
  for (std::size_t at = 0; at < full.size() && (depth > 0 || full[at] != '('); ++at) {
    if (depth == 0 && full.compare(at, 8, "operator") == 0) {
      name += full.substr(at, full.find('(', at + 9) - at);
      break;
    }
    depth += full[at] == '<' ? 1 : 0;
    // What comes before a space is the type that a template returns.
    name = depth > 0 ? name : full[at] == ' ' ? "" : name + full[at];
    depth -= full[at] == '>' ? 1 : 0;
  }
  return name.starts_with('_') || name.starts_with('?') || name == "operator()"
             ? ""
             : abridge(name, longest_quote);
}

std::string_view source_of(const Build& build, const std::string& file) {
  return build.sources && build.sources->contains(file) ? std::string_view(build.sources->at(file))
                                                        : "";
}

class Places {
public:
  Places(const Binutils& binutils, const Build& build, const std::set<std::uint64_t>& addresses) {
    for (const auto& [address, calls] : binutils.calls_at(build.executable.path, addresses)) {
      for (const auto& [place, symbol] : calls) {
        if (std::ranges::count(build.student_files, place.file) > 0) {
          // addr2line gives an inlined static function the name of its caller.
          const bool has_callers_name =
              &symbol != &calls.back().symbol && symbol == calls.back().symbol;
          m_frames[address].push_back(
              {place, has_callers_name
                          ? enclosing_function(source_of(build, place.file), place.line)
                          : function_name(symbol)});
        }
      }
    }
  }

  Trail trail_of(const CallStack& stack) const {
    Trail trail;
    for (const std::uint64_t address : stack) {
      if (const auto found = m_frames.find(address); found != m_frames.end()) {
        trail.insert(trail.end(), found->second.begin(), found->second.end());
      }
    }
    std::ranges::reverse(trail);
    return trail;
  }

private:
  std::map<std::uint64_t, std::vector<Frame>> m_frames;
};

// The program's bytes from an address on. Empty if it has no such address.
std::string_view code_at(std::string_view program, std::uint64_t address) {
  const auto from = [&](std::size_t at) { return program.substr(std::min(at, program.size())); };
  Elf64_Ehdr header{};
  program.copy(reinterpret_cast<char*>(&header), sizeof header);
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    Elf64_Phdr part{};
    from(header.e_phoff + i * sizeof part).copy(reinterpret_cast<char*>(&part), sizeof part);
    if (part.p_type == PT_LOAD && address - part.p_vaddr < part.p_filesz) {
      return from(address - part.p_vaddr + part.p_offset);
    }
  }
  return {};
}

std::string text_of(std::string_view source, LineRange range) {
  const std::vector<std::string> lines = split_lines(source);
  const auto at = [&](int line) {
    return lines.begin() + std::clamp<std::ptrdiff_t>(line, 0, std::ssize(lines));
  };
  return join({at(range.first - 1), at(range.last)}, "\n");
}

struct Hang {
  Trail trail;
  std::optional<SourceLoop> loop;  // In the trail's last frame
};

// The calls that led to a loop are the same in every sample, so it holds the lines at which they
// first differ. If no loop holds those, it is one further out.
Hang find_hang(const std::vector<Trail>& samples, const Build& build) {
  const Trail& first = samples.front();
  const auto is_common = [&](std::size_t depth) {
    return std::ranges::all_of(samples, [&](const Trail& sample) {
      return depth < sample.size() && sample[depth].is_at(first[depth]);
    });
  };
  std::size_t deepest = 0;
  while (deepest + 1 < first.size() && is_common(deepest)) {
    ++deepest;
  }
  for (std::size_t depth = deepest + 1; depth-- > 0;) {
    const Location& place = first[depth].location;
    LineRange lines{place.line, place.line};
    for (const Trail& sample : samples) {
      if (depth < sample.size() && sample[depth].location.file == place.file) {
        lines.first = std::min(lines.first, sample[depth].location.line);
        lines.last = std::max(lines.last, sample[depth].location.line);
      }
    }
    const auto is_recursive = [&](const Trail& sample) {
      return std::ranges::count(sample, first[depth].function, &Frame::function) > 2;
    };
    const auto loop = loop_around(source_of(build, place.file), lines);
    if (loop || std::ranges::any_of(samples, is_recursive)) {
      Hang hang{{first.begin(), first.begin() + static_cast<std::ptrdiff_t>(depth) + 1}, loop};
      hang.trail.back().location.line = loop ? loop->head : place.line;
      return hang;
    }
  }
  return {first};
}

bool reads_input(const Hang& hang, const std::vector<Trail>& samples, const Build& build) {
  const auto reads = [&](const std::string& file, LineRange lines) {
    const std::string code = text_of(bare_code(source_of(build, file)), lines);
    return std::ranges::any_of(std::array{"cin", "scanf", "getchar", "stdin"},
                               [&](const char* word) { return mentions(code, word); });
  };
  std::set<std::pair<std::string, int>> called;
  for (const Trail& sample : samples) {
    for (std::size_t depth = hang.trail.size(); depth < sample.size(); ++depth) {
      called.emplace(sample[depth].location.file, sample[depth].location.line);
    }
  }
  return reads(hang.trail.back().location.file, hang.loop->lines) ||
         std::ranges::any_of(called, [&](const auto& place) {
           return reads(place.first, {place.second, place.second});
         });
}

std::string advice_on_loop(const Activity& activity, bool reads) {
  if (reads && activity.input_ended) {
    return "This loop went on reading after the end of the input. There a read fails, and leaves "
           "its variable as it was; scanf then gives -1, which counts as true. The loop must end "
           "when a read fails, as while (cin >> n) and while (scanf(\"%d\", &n) == 1) do.";
  }
  if (reads && activity.input_refused) {
    return "A read from cin failed on text that does not fit its variable, and from then on every "
           "read fails at once. Test cin after reading; to go on, call cin.clear() and "
           "cin.ignore().";
  }
  return "This loop was running when the program was stopped. Check that each pass through it, "
         "on every branch, changes what its condition tests, and that the condition can become "
         "false. Do the same for any loop around it.";
}

Trail trail_of_hang(Outcome& outcome, const Places& places, const Build& build) {
  std::vector<Trail> samples;
  for (const CallStack& stack : outcome.activity.samples) {
    if (Trail trail = places.trail_of(stack); !trail.empty()) {
      samples.push_back(std::move(trail));
    }
  }
  if (samples.empty() || outcome.activity.samples.size() == 1) {
    return samples.empty() ? Trail() : samples.front();
  }
  const Hang hang = find_hang(samples, build);
  if (hang.loop) {
    outcome.finding.advice = advice_on_loop(outcome.activity, reads_input(hang, samples, build));
  }
  return hang.trail;
}

// Whether it spins on an instruction that jumps to itself, which is all that an optimiser leaves of
// a loop that changes nothing.
bool is_in_empty_loop(const Activity& activity, const Build& build) {
  if (activity.samples.size() < 2 || activity.samples.front().empty() ||
      activity.samples.front() != activity.samples.back()) {
    return false;
  }
  const std::string program = read_file(build.executable.path);
  const std::string_view code = code_at(program, activity.samples.front().front());
  // On x86-64, and on AArch64.
  return code.starts_with("\xeb\xfe") || code.starts_with(std::string_view("\0\0\0\x14", 4));
}

// g++ gives that instruction the line of whatever lies before it. Only its function is certain.
Trail trail_of_empty_loop(Outcome& outcome, const Places& places, const Build& build) {
  const CallStack& stack = outcome.activity.samples.front();
  const Trail inlined = places.trail_of({stack.front()});
  const std::string function = inlined.empty() ? "" : inlined.front().function;
  FileSet sources;
  for (const std::string& file : build.student_files) {
    sources[file] = source_of(build, file);
  }
  const auto loop = only_loop_within(sources, function.substr(function.rfind(':') + 1));
  outcome.finding.advice = fmt::format(
      "{} cannot end, as its condition never becomes false. Check that each pass through it, on "
      "every branch, changes what the condition tests.",
      loop ? "This loop" : "One of your loops");
  Trail trail = places.trail_of({stack.begin() + 1, stack.end()});
  trail.push_back({loop.value_or(Location()), function});
  return trail;
}

// The stack may run out anywhere in a function. The line to look at is the call that repeats.
Trail up_to_recursive_call(Trail trail) {
  const auto repeats = [&](const Frame& frame) {
    return std::ranges::count_if(trail, [&](const Frame& other) { return other.is_at(frame); }) > 2;
  };
  if (const auto call = std::find_if(trail.rbegin(), trail.rend(), repeats); call != trail.rend()) {
    trail.erase(call.base(), trail.end());
  }
  return trail;
}

// clang gives the end of a function the line of its last statement, which need not have run. Its
// warning is at the closing brace.
Trail up_to_closing_brace(Trail trail, const Build& build) {
  Location& place = trail.back().location;
  const auto warning = std::ranges::find_if(build.warnings, [&](const LineNote& one) {
    return one.location.file == place.file && one.location.line >= place.line &&
           one.message.ends_with("[-Wreturn-type]");
  });
  place = warning == build.warnings.end() ? Location() : warning->location;
  return trail;
}

void describe(Outcome& outcome, const Trail& trail, const Trail& allocation) {
  Finding& finding = outcome.finding;
  const auto& [place, function] = trail.back();
  finding.location = place;
  // A leak's stack tells where the memory came from, and not where it was lost.
  if (const auto& [start, size, is_test] = outcome.place;
      !function.empty() && size > 0 && !is_leak(outcome.cause) && start < finding.message.size()) {
    finding.message.replace(start, is_test ? 0 : size, function + (is_test ? ", in " : ""));
  }
  std::vector<std::string> lines;
  std::vector<std::string> callers;
  for (auto frame = trail.rbegin(); frame != trail.rend(); ++frame) {
    const std::string caller =
        fmt::format("{}:{}{}", frame->location.file, frame->location.line,
                    frame->function.empty() ? "" : " (" + frame->function + ")");
    if (!frame->is_at(trail.back()) && callers.size() < most_callers &&
        std::ranges::count(callers, caller) == 0) {
      callers.push_back(caller);
    }
  }
  if (!callers.empty()) {
    lines.push_back("Reached from " + join(callers, ", from ") + '.');
  }
  if (!finding.details.empty()) {
    lines.push_back(finding.details);
  }
  if (!allocation.empty()) {
    const Location& origin = allocation.back().location;
    lines.push_back(fmt::format("That memory was allocated at {}:{}.", origin.file, origin.line));
  }
  finding.details = join(lines, "\n");
}

}  // namespace

void locate_crashes(const Toolchain& toolchain, const Binutils& binutils, const Build& build,
                    std::vector<Outcome>& outcomes) {
  std::set<std::uint64_t> addresses;
  const auto add = [&](const CallStack& stack) { addresses.insert(stack.begin(), stack.end()); };
  for (const Outcome& outcome : outcomes) {
    add(outcome.stack);
    add(outcome.allocation);
    std::ranges::for_each(outcome.activity.samples, add);
  }
  if (addresses.empty()) {
    return;
  }
  const Places places(binutils, build, addresses);
  for (Outcome& outcome : outcomes) {
    const Trail trail = !outcome.stack.empty() ? places.trail_of(outcome.stack)
                        : !toolchain.is_clang && is_in_empty_loop(outcome.activity, build)
                            ? trail_of_empty_loop(outcome, places, build)
                            : trail_of_hang(outcome, places, build);
    if (!trail.empty()) {
      const bool ran_off = toolchain.is_clang && outcome.cause == FaultCause::missing_return;
      describe(outcome,
               outcome.cause == FaultCause::stack ? up_to_recursive_call(trail)
               : ran_off                          ? up_to_closing_brace(trail, build)
                                                  : trail,
               places.trail_of(outcome.allocation));
    }
    outcome.stack.clear();
    outcome.allocation.clear();
    outcome.activity = {};
  }
}

}  // namespace gradekit
