#include "harness/checks/cost/cost_finding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/checks/cost/hot_spot.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string with_commas(std::uint64_t number) {
  return fmt::to_string(fmt::group_digits(number));
}

class CostWriter {
public:
  CostWriter(const CostRules& rules, const Measured& measured,
             const std::vector<std::uint64_t>& reference)
      : m_rules(rules),
        m_measured(measured),
        m_reference(reference),
        m_counts(measured.counts()),
        m_is_heap(rules.measure == Measure::heap),
        m_subject(m_is_heap ? "peak heap" : "work"),
        m_unit(m_is_heap ? "bytes" : "instructions"),
        m_label(rules.grows ? rules.grows->with : "run") {}

  Finding finding() const {
    Finding finding{.message = message(), .details = table()};
    finding.warnings.emplace();  // None explains a cost
    if (m_reference.size() > 1) {
      finding.pictures.push_back(m_measured.fast_part ? plot_of_fast_part() : plot());
    }
    if (m_measured.verdict == CostVerdict::within) {
      finding.measurement = {m_unit, overall(m_rules.measure, m_counts),
                             overall(m_rules.measure, m_reference)};
    }
    return finding;
  }

private:
  std::int64_t label_of(std::size_t run) const {
    return m_rules.grows ? m_rules.grows->sizes[run] : static_cast<std::int64_t>(run) + 1;
  }

  // With the size's own name for n.
  std::string order() const {
    return m_rules.grows->at_most == "1" ? "a constant"
                                         : replace_all(m_rules.grows->at_most, "n", m_label);
  }

  std::string amounts() const {
    return fmt::format(
        "Your {} is {}{} {}{}, and the reference's is {}.", m_subject,
        m_counts.size() < m_reference.size() || m_measured.was_stopped ? "over " : "",
        with_commas(overall(m_rules.measure, m_counts)), m_unit,
        m_is_heap || m_reference.size() == 1
            ? ""
            : fmt::format(" in all {} runs together", m_reference.size()),
        with_commas(overall(m_rules.measure, m_reference)));
  }

  std::string allowance() const {
    const double allowed = allowed_cost(m_rules, m_reference);
    const auto reference = static_cast<double>(overall(m_rules.measure, m_reference));
    // A very small reference counts as larger than it is.
    return allowed > *m_rules.multiple * reference
               ? fmt::format("{} {}", with_commas(static_cast<std::uint64_t>(allowed)), m_unit)
               : format_points(*m_rules.multiple) + " times that";
  }

  std::string message() const {
    if (m_measured.verdict == CostVerdict::grows) {
      return fmt::format("Your {} grows {}, and may grow no faster than {}.", m_subject,
                         growth_in_words(m_measured.fast_part->power, m_label), order());
    }
    if (m_measured.verdict == CostVerdict::too_costly) {
      return fmt::format("{} You may use {}.", amounts(), allowance());
    }
    if (m_measured.verdict == CostVerdict::endless) {
      const std::size_t last = m_counts.size() - 1;
      return fmt::format(
          "Your program had not ended after {} instructions at {} = {}, where the reference needs "
          "{}.",
          with_commas(m_counts[last]), m_label, label_of(last), with_commas(m_reference[last]));
    }
    if (!m_rules.grows) {
      return amounts();
    }
    // Starting up weighs least in the last step.
    const std::size_t last = m_counts.size() - 1;
    return fmt::format(
        "From {} = {} to {}, your {} grows {:.1f}-fold, starting up included. {}", m_label,
        with_commas(static_cast<std::uint64_t>(label_of(last - 1))),
        with_commas(static_cast<std::uint64_t>(label_of(last))), m_subject,
        static_cast<double>(m_counts[last] + 1) / static_cast<double>(m_counts[last - 1] + 1),
        amounts());
  }

  std::string table() const {
    const auto* part = m_measured.fast_part && m_measured.fast_part->place
                           ? &*m_measured.fast_part->place
                           : nullptr;
    const auto row = [&](const std::string& label, const std::string& own, const std::string& other,
                         const std::string& of_part) {
      return fmt::format("{:>7}  {:>18}  {:>13}", label, own, other) +
             (part != nullptr ? fmt::format("  {:>18}", of_part) : "");
    };
    std::vector<std::string> rows = {row(m_label, "your " + m_unit, "reference",
                                         m_is_heap ? "at that line" : "innermost steps")};
    for (std::size_t i = 0; i < m_reference.size(); ++i) {
      const bool was_run = i < m_counts.size();
      const std::string over = m_measured.was_stopped && i + 1 == m_counts.size() ? "over " : "";
      rows.emplace_back(trim_end(row(
          with_commas(static_cast<std::uint64_t>(label_of(i))),
          was_run ? over + with_commas(m_counts[i]) : "not run", with_commas(m_reference[i]),
          was_run && part != nullptr ? over + with_commas(m_measured.profiles[i].count_at(*part))
                                     : "")));
    }
    if (part != nullptr && !m_is_heap) {
      rows.emplace_back("Innermost steps count the instruction that grows too fast.");
      rows.emplace_back("On a large enough input it outweighs all the rest.");
    }
    return join(rows, "\n");
  }

  // The totals may hide the growth, and a run that was stopped would bend the line down.
  Picture plot_of_fast_part() const {
    const std::optional<CodePlace>& place = m_measured.fast_part->place;
    const bool has_logarithm = contains(m_rules.grows->at_most, "log");
    Series own{"yours"};
    Series allowed{"if it grew as " + order()};
    double scale = 0;
    for (std::size_t i = 0; i + (m_measured.was_stopped ? 1 : 0) < m_counts.size(); ++i) {
      const auto size = static_cast<double>(label_of(i));
      const double thousands =
          static_cast<double>(place ? m_measured.profiles[i].count_at(*place) : m_counts[i]) / 1e3;
      const double bound =
          std::pow(size, m_rules.grows->power) * (has_logarithm ? std::log2(size) : 1);
      // The two lines meet where the part starts.
      scale = scale > 0 ? scale : thousands / bound;
      own.points.push_back({size, thousands});
      allowed.points.push_back({size, scale * bound});
    }
    return plot_picture(!m_is_heap ? "Innermost steps, in thousands"
                        : place    ? "Heap at that line, in thousands of bytes"
                                   : "Peak heap, in thousands of bytes",
                        m_label, {allowed, own});
  }

  Picture plot() const {
    const double unit = m_is_heap ? 1e3 : 1e6;
    const auto series = [&](const char* name, const std::vector<std::uint64_t>& counts) {
      Series line{name};
      for (std::size_t i = 0; i < counts.size(); ++i) {
        line.points.push_back(
            {static_cast<double>(label_of(i)), static_cast<double>(counts[i]) / unit});
      }
      return line;
    };
    return plot_picture(
        m_is_heap ? "Peak heap, in thousands of bytes" : "Work, in millions of instructions",
        m_label,
        {series("the reference", m_reference),
         series(m_measured.was_stopped ? "yours, until it was stopped" : "yours", m_counts)});
  }

  const CostRules& m_rules;
  const Measured& m_measured;
  const std::vector<std::uint64_t>& m_reference;
  std::vector<std::uint64_t> m_counts;
  bool m_is_heap;
  std::string m_subject;
  std::string m_unit;
  std::string m_label;
};

}  // namespace

Finding describe_cost(const CostRules& rules, const Measured& measured,
                      const std::vector<std::uint64_t>& reference) {
  return CostWriter(rules, measured, reference).finding();
}

void add_hot_spot(Outcome& outcome, const CostRules& rules, const Measured& measured,
                  const BuildEnvironment& environment, const Build& build) {
  const Profile& profile = measured.profiles.back();
  const auto locate = [&](std::optional<CodePlace> place, std::string_view lead) {
    if (!place) {
      return false;
    }
    std::vector<Outcome> located = {outcome};
    std::string& message = located.front().finding.message.append(lead);
    // The function's name takes the place of these words, if it has one.
    constexpr std::string_view nameless = "the code below";
    located.front().place = {message.size(), nameless.size()};
    message.append(nameless) += '.';
    located.front().stack = calls_leading_to(*place, profile);
    environment.locate_crashes(build, located);
    const bool has_line = located.front().finding.location.line > 0;
    if (has_line) {
      outcome = std::move(located.front());
    }
    return has_line;
  };
  // An optimiser may give an instruction no line.
  if (!measured.fast_part || !locate(measured.fast_part->place, " It grows fastest in ")) {
    locate(busiest_line(profile, build, environment.compiler().binutils()),
           rules.measure == Measure::heap ? " The line that holds most is in "
                                          : " The busiest line is in ");
  }
}

}  // namespace gradekit
