#pragma once

// What one run of a traced build did, in the student's own files.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/compile/assets/trace_format.hpp"
#include "harness/model/outcome.hpp"

namespace gradekit {

using MemoryAddress = std::uint64_t;

struct Trace {
  /// A place in the code that was executed. Time is counted in sites passed.
  struct Site {
    Location location;
    int column = 0;
    std::uint64_t count = 0;
    std::uint64_t last_time = 0;
    MemoryAddress last_frame = 0;
  };
  /// A word, or with `size` a region that holds the byte `value`. Size 0 ends a region.
  struct Change {
    MemoryAddress address = 0;
    std::uint64_t value = 0;
    std::optional<std::uint64_t> size;
  };
  /// The state as a site is reached.
  struct Step {
    Site site;
    std::size_t printed = 0;
    MemoryAddress pc = 0;
    std::array<MemoryAddress, 16>
        registers{};          ///< By their numbers in DWARF, as far as they are known
    std::size_t changes = 0;  ///< How many there have been

    MemoryAddress frame() const { return registers[6]; }
  };
  struct Print {
    Location location;                ///< Empty if it is not the student's
    std::size_t end = 0;              ///< The size of the output after it
    std::optional<std::size_t> step;  ///< The last before it
  };
  /// A scanf or >> that got fewer values than it wanted.
  struct ShortRead {
    Site site;
    std::optional<std::size_t> step;
    std::size_t got = 0;
    std::size_t wanted = 0;
    MemoryAddress target = 0;  ///< Of the first value that it did not get
    std::string next;          ///< The start of the input that was left
  };

  std::vector<Site> sites;
  std::vector<Change> changes;
  std::vector<Step> steps;        ///< The first ones
  std::optional<Step> last_step;  ///< Of a crash, or where it ran out of steps
  std::vector<Print> prints;
  std::vector<ShortRead> short_reads;
  trace_format::Ending ending = trace_format::Ending::exited;
  std::uint64_t time = 0;
  bool is_whole = false;  ///< `steps` goes on to the end of the run

  bool executes(const Location& location) const;
};

bool same_line(const Location& left, const Location& right);

/// Nothing unless `channel`, which is untrusted, holds a whole trace.
std::optional<Trace> read_trace(std::string_view channel,
                                const std::vector<std::string>& own_files);

/// The program's memory, played forwards.
class Memory {
public:
  explicit Memory(const Trace& trace) : m_trace(trace) {}

  /// `step` must not come before the last one.
  void advance_to(const Trace::Step& step);
  /// Nothing if that memory was not watched.
  std::optional<std::string> bytes(MemoryAddress address, std::size_t size) const;
  /// Zero-extended from at most 8 bytes.
  std::optional<std::uint64_t> number(MemoryAddress address, std::size_t size = 8) const;
  /// Whether it holds only the byte that the usual filling gives to unset memory.
  bool is_unset(MemoryAddress address, std::size_t size) const;
  /// Those of these bytes that are set now stay so, even if an unset value is copied to them.
  void remember_as_set(MemoryAddress address, std::size_t size);
  /// Undoes that, for memory that starts a new life.
  void forget(MemoryAddress address, std::size_t size);

private:
  struct Region {
    std::uint64_t size = 0;
    char blank = 0;
    std::map<std::uint64_t, std::uint64_t> words;  // By their index, where they are not blank
  };
  const std::pair<const MemoryAddress, Region>* region_at(MemoryAddress address,
                                                          std::size_t size) const;

  const Trace& m_trace;
  std::size_t m_applied = 0;
  std::map<MemoryAddress, Region> m_regions;
  std::set<MemoryAddress> m_set_bytes;
};

}  // namespace gradekit
