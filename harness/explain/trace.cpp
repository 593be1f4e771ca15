#include "harness/explain/trace.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "harness/util/files.hpp"

namespace gradekit {
namespace {

using trace_format::Record;

struct RawRecord {
  Record kind;
  std::span<const std::uint64_t> words;

  std::uint64_t operator[](std::size_t i) const { return i < words.size() ? words[i] : 0; }
  std::string text_from(std::size_t i) const {
    const auto rest = words.subspan(std::min(i, words.size()));
    const std::string text(reinterpret_cast<const char*>(rest.data()), rest.size_bytes());
    return text.substr(0, text.find('\0'));
  }
};

// Empty unless they reach the end record.
std::vector<RawRecord> records_in(std::span<const std::uint64_t> words) {
  std::vector<RawRecord> records;
  while (!words.empty() && words[0] >> 8 < words.size()) {
    records.push_back({static_cast<Record>(words[0] & 0xff), words.subspan(1, words[0] >> 8)});
    if (records.back().kind == Record::end) {
      return records;
    }
    words = words.subspan(1 + (words[0] >> 8));
  }
  return {};
}

std::map<std::uint64_t, Trace::Site> own_sites(const std::vector<RawRecord>& records,
                                               const std::vector<std::string>& own_files) {
  constexpr std::uint64_t largest = 1 << 24;
  std::map<std::uint64_t, Trace::Site> sites;
  for (const RawRecord& one : records) {
    if (one.kind != Record::site || one[1] > largest || one[2] > largest) {
      continue;
    }
    const std::string file = fs::path(one.text_from(6)).lexically_normal();
    if (std::ranges::count(own_files, file) > 0) {
      sites[one[0]] = {
          {file, static_cast<int>(one[1])}, static_cast<int>(one[2]), one[3], one[4], one[5]};
    }
  }
  return sites;
}

// `scratch` is the record of the step's frame, or empty.
Trace::Step step_of(const RawRecord& record, const RawRecord& scratch, const Trace::Site& site,
                    std::size_t changes) {
  Trace::Step step{site, record[1], record[2], {}, changes};
  std::size_t word = 3;
  for (const std::size_t number : {3U, 6U, 7U, 12U, 13U, 14U, 15U}) {
    step.registers.at(number) = record[word++];
  }
  word = 1;
  for (const std::size_t number : {0U, 1U, 2U, 4U, 5U, 8U, 9U, 10U, 11U}) {
    step.registers.at(number) = scratch[word++];
  }
  return step;
}

}  // namespace

bool same_line(const Location& left, const Location& right) {
  return left.line == right.line && left.file == right.file;
}

bool Trace::executes(const Location& location) const {
  return std::ranges::any_of(sites,
                             [&](const Site& site) { return same_line(site.location, location); });
}

std::optional<Trace> read_trace(std::string_view channel,
                                const std::vector<std::string>& own_files) {
  const std::string_view marker = trace_format::marker;
  const std::size_t start = channel.find(marker);
  if (start == std::string_view::npos) {
    return std::nullopt;
  }
  channel.remove_prefix(start + marker.size());
  std::vector<std::uint64_t> words(channel.size() / 8);
  std::copy_n(channel.data(), words.size() * 8, reinterpret_cast<char*>(words.data()));
  const std::vector<RawRecord> records = records_in(words);
  if (records.empty()) {
    return std::nullopt;
  }
  const RawRecord& end = records.back();
  const auto sites = own_sites(records, own_files);
  Trace trace{.ending = static_cast<trace_format::Ending>(end[0]), .time = end[1]};
  for (const auto& [number, site] : sites) {
    trace.sites.push_back(site);
  }
  const auto step_count = std::ranges::count(records, Record::step, &RawRecord::kind);
  trace.is_whole = static_cast<std::uint64_t>(step_count) - end[2] == trace.time;
  std::map<MemoryAddress, RawRecord> scratch;  // By frame
  bool last_step_is_own = false;
  for (const RawRecord& one : records) {
    const auto site = sites.find(one[0]);
    const bool is_own = site != sites.end();
    const auto latest = [&](std::uint64_t number) {
      return number != trace_format::none && last_step_is_own
                 ? std::optional(trace.steps.size() - 1)
                 : std::nullopt;
    };
    if (one.kind == Record::step && one[4] == one[5]) {
      scratch.erase(one[4]);  // The frame is new
    }
    if (one.kind == Record::scratch) {
      scratch[one[0]] = one;
    } else if (one.kind == Record::region) {
      trace.changes.push_back({one[0], one[2], one[1]});
    } else if (one.kind == Record::word) {
      trace.changes.push_back({one[0], one[1]});
    } else if (one.kind == Record::step && is_own && end[2] != 0 && &one + 1 == &end) {
      trace.last_step = step_of(one, trace.is_whole ? scratch[one[4]] : RawRecord(), site->second,
                                trace.changes.size());
    } else if (one.kind == Record::step && (last_step_is_own = is_own)) {
      trace.steps.push_back(step_of(one, scratch[one[4]], site->second, trace.changes.size()));
    } else if (one.kind == Record::printed) {
      trace.prints.push_back({is_own ? site->second.location : Location(), one[1], latest(one[2])});
    } else if (one.kind == Record::short_read && is_own) {
      trace.short_reads.push_back(
          {site->second, latest(one[1]), one[2], one[3], one[4], one.text_from(5)});
    }
  }
  return trace;
}

void Memory::advance_to(const Trace::Step& step) {
  for (; m_applied < step.changes; ++m_applied) {
    const auto& [address, value, size] = m_trace.changes[m_applied];
    if (size) {
      m_regions[address] = {*size, static_cast<char>(value)};
    } else if (const auto* found = region_at(address, 1)) {
      m_regions[found->first].words[(address - found->first) / 8] = value;
    }
  }
}

const std::pair<const MemoryAddress, Memory::Region>* Memory::region_at(MemoryAddress address,
                                                                        std::size_t size) const {
  auto found = m_regions.upper_bound(address);
  if (found == m_regions.begin()) {
    return nullptr;
  }
  --found;
  const std::uint64_t room = found->second.size;
  return size <= room && address - found->first <= room - size ? &*found : nullptr;
}

std::optional<std::string> Memory::bytes(MemoryAddress address, std::size_t size) const {
  constexpr std::size_t longest = 4096;
  const auto* found = size <= longest ? region_at(address, size) : nullptr;
  if (found == nullptr) {
    return std::nullopt;
  }
  const auto& [start, region] = *found;
  std::string bytes(size, region.blank);
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint64_t offset = address - start + i;
    if (const auto word = region.words.find(offset / 8); word != region.words.end()) {
      bytes[i] = static_cast<char>(word->second >> offset % 8 * 8);
    }
  }
  return bytes;
}

std::optional<std::uint64_t> Memory::number(MemoryAddress address, std::size_t size) const {
  const auto found = size <= 8 ? bytes(address, size) : std::nullopt;
  if (!found) {
    return std::nullopt;
  }
  std::uint64_t value = 0;
  std::memcpy(&value, found->data(), size);
  return value;
}

// A global's blank is zero, which is a value.
bool Memory::is_unset(MemoryAddress address, std::size_t size) const {
  const auto found = bytes(address, size);
  const char blank = found ? region_at(address, size)->second.blank : '\0';
  return blank != 0 && size > 0 && found->find_first_not_of(blank) == std::string::npos &&
         m_set_bytes.lower_bound(address) == m_set_bytes.lower_bound(address + size);
}

void Memory::remember_as_set(MemoryAddress address, std::size_t size) {
  const std::string found = bytes(address, size).value_or("");
  const char blank = found.empty() ? '\0' : region_at(address, size)->second.blank;
  for (std::size_t i = 0; blank != 0 && i < found.size(); ++i) {
    if (found[i] != blank) {
      m_set_bytes.insert(address + i);
    }
  }
}

void Memory::forget(MemoryAddress address, std::size_t size) {
  if (address + size > address) {
    m_set_bytes.erase(m_set_bytes.lower_bound(address), m_set_bytes.lower_bound(address + size));
  }
}

}  // namespace gradekit
