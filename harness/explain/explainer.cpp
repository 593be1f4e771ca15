// When each note is given. These name a cause:
//  - scanf needs an address, or %s a string: it crashed in that call, and for printf the compiler
//    warns of it too;
//  - a conversion does not fit its variable: it spoils the value;
//  - a read got only a leftover newline: the program goes on to use it;
//  - a read fell short, and no passing run's did;
//  - a break is missing: the next case's read fell short, or its output is wrong;
//  - a variable is unset: other contents of unset memory change the run, or it sizes an array;
//  - a local hides a global: the global is read, and stays 0.
// The others tell where wrong output came from, the values at a crash (before the line's ++ or --),
// the loop of a hang, or a branch that was taken before the output went wrong, and that passing
// public runs test but do not take. Up to 12 of those are traced.

#include "harness/explain/explainer.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "harness/compile/tracing.hpp"
#include "harness/explain/traced_run.hpp"
#include "harness/sandbox/advice.hpp"
#include "harness/source/definitions.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using trace_format::Ending;

constexpr std::size_t most_passing_runs = 12;
constexpr std::size_t most_notes = 2;

// Only the first thread of the first process is traced, so what it shows would not be all.
bool runs_in_parallel(const Build& build) {
  return std::ranges::any_of(build.imports, [](const std::string& symbol) {
    return symbol == "fork" || symbol == "pthread_create" || symbol == "thrd_create" ||
           contains(symbol, "_M_start_thread") || symbol.starts_with("GOMP_");
  });
}

struct Attempt {
  Build build;
  RunResult result;
  std::optional<Trace> trace;
};

// Of calls and tests, only the exit code tells whether the answer was right.
bool behave_alike(const Attempt& left, const Attempt& right) {
  const auto count = &Trace::Site::count;
  return left.result.run.output == right.result.run.output &&
         left.result.run.exit_code == right.result.run.exit_code &&
         std::ranges::equal(left.trace->sites, right.trace->sites, {}, count, count);
}

class Explainer {
public:
  Explainer(const Workbench& submission, const ExplanationRequest& request)
      : m_submission(submission),
        m_request(request),
        m_failure(request.failure),
        m_shown(m_failure.runs.front()),
        m_finding(m_failure.finding),
        m_statements(submission.files(), !submission.environment().specification().build.is_c()) {}

  Finding explain() {
    const Attempt& usual = attempt(m_shown, Filling::pattern);
    if (!usual.trace) {
      return m_finding;
    }
    const DebugInfo& info = m_submission.once<DebugInfo>(usual.build.executable.path, [&] {
      const Binutils& binutils = m_submission.environment().compiler().binutils();
      return DebugInfo(binutils.debug_entries(usual.build.executable.path));
    });
    const auto view = [&](const Attempt& one) {
      return TracedRun{*one.trace, info, m_statements, m_submission.files(), one.result.run.output};
    };
    std::optional<Lead> unset = unset_read(view(usual));
    m_misfit = misfit_conversion(view(usual));
    // Which of the fillings fails, and whether it matters, is only of interest after such a read.
    const Attempt* failing = fails_alike(usual) ? &usual : nullptr;
    bool filling_matters = false;
    for (const Filling filling : {Filling::zero, Filling::positive}) {
      if (unset && (!filling_matters || failing == nullptr)) {
        const Attempt& other = attempt(m_shown, filling);
        filling_matters = filling_matters || (other.trace && !behave_alike(usual, other));
        failing = failing == nullptr && fails_alike(other) ? &other : failing;
      }
    }
    if (failing != nullptr && m_failure.cause == FaultCause::stack) {
      m_finding.trace = trace_listing(view(*failing));
    } else if (failing != nullptr) {
      correct_line_of_signal(*failing);
      // An array whose length is unset may crash with every filling.
      const bool is_length = unset && m_failure.cause == FaultCause::array_length &&
                             same_line(unset->note.location, m_finding.location);
      if (is_length) {
        unset->advice = advice_on_fault({.cause = FaultCause::array_length});
      }
      describe(view(*failing), filling_matters || is_length ? unset : std::nullopt);
    } else if (agrees_until_wrong_byte(usual)) {
      describe_failed_read(view(usual), usual.build);
    }
    return m_finding;
  }

private:
  const Attempt& attempt(const RunRecord& record, Filling filling) const {
    return m_submission.once<Attempt>(digest_of(record.request, filling), [&] {
      const Workbench& bench =
          m_submission.in_variant({Instrumentation::traced, filling, filling}, {});
      auto run = m_request.kind.repeat(bench, record.request, m_request.seed);
      if (!run || runs_in_parallel(run->build)) {
        return Attempt();
      }
      auto trace = read_trace(std::exchange(run->result.channel, {}), run->build.student_files);
      return Attempt{std::move(run->build), std::move(run->result), std::move(trace)};
    });
  }

  bool hangs() const {
    return m_failure.status == CheckStatus::timed_out || m_failure.cause == FaultCause::output;
  }

  bool overruns() const {
    using enum FaultCause;
    return m_failure.cause == heap_bounds || m_failure.cause == local_bounds ||
           m_failure.cause == global_bounds;
  }

  // The report has the line and the memory already, so a cause takes no note of its own.
  std::string advice_on_overrun(const TracedRun& run) const {
    if (!run.trace.last_step ||
        !same_line(run.trace.last_step->site.location, m_finding.location)) {
      return m_finding.advice;
    }
    if (m_misfit && same_line(m_misfit->note.location, m_finding.location)) {
      return m_misfit->note.message + ' ' + m_misfit->advice;
    }
    std::string advice = advice_on_allocation(run);
    const bool is_general = m_finding.advice == advice_on_fault({.cause = m_failure.cause});
    if (advice.empty() && is_general) {
      advice = advice_on_access(run, m_failure.cause);
    }
    return advice.empty() ? m_finding.advice : advice;
  }

  bool fails_alike(const Attempt& one) const {
    if (!one.trace) {
      return false;
    }
    // A recursion may use up the steps before the stack.
    if (one.trace->ending == Ending::out_of_steps &&
        (hangs() || m_failure.cause == FaultCause::stack)) {
      return true;
    }
    if (hangs()) {
      return false;
    }
    if (m_failure.status == CheckStatus::crashed) {
      return one.result.fault && one.result.fault->cause == m_failure.cause;
    }
    if (m_shown.output) {
      const std::string& output = one.result.run.output;
      return m_shown.output_ended ? one.trace->ending == Ending::exited && output == *m_shown.output
                                  : output.starts_with(*m_shown.output);
    }
    return one.trace->ending != Ending::out_of_steps;
  }

  bool agrees_until_wrong_byte(const Attempt& one) const {
    return m_failure.status == CheckStatus::failed && m_shown.output && !m_shown.output->empty() &&
           one.result.run.output.starts_with(m_shown.output->substr(0, m_shown.output->size() - 1));
  }

  // A read fails in every build, though each may leave other garbage in its variable.
  void describe_failed_read(const TracedRun& run, const Build& build) {
    const auto lead =
        run.trace.short_reads.empty() ? std::nullopt : unread_input(run, passing_traces(build));
    if (!lead || m_finding.mismatch.kind != OutputMismatch::Kind::other) {
      return;
    }
    m_finding.line_notes = {lead->note};
    m_finding.location = lead->note.location;
    m_finding.advice = lead->advice;
    if (m_request.wants_trace) {
      m_finding.trace = trace_listing(run) + "\nThis is a second run, and its output differs.";
    }
  }

  std::vector<Trace> passing_traces(const Build& build) const {
    std::vector<Trace> traces;
    std::size_t tries = 0;
    for (const RunRecord& record : m_request.passing) {
      if (++tries > most_passing_runs) {
        break;
      }
      const Attempt& one = attempt(record, Filling::pattern);
      // What a run that was stopped would have gone on to execute is unknown.
      if (one.trace && one.trace->ending != Ending::exited) {
        return {};
      }
      if (one.trace && one.build.executable.name == build.executable.name) {
        traces.push_back({.sites = one.trace->sites, .short_reads = one.trace->short_reads});
      }
    }
    return traces;
  }

  void describe(const TracedRun& run, const std::optional<Lead>& unset) {
    const bool is_wrong_answer = m_failure.status == CheckStatus::failed;
    const bool is_near_miss = m_finding.mismatch.kind != OutputMismatch::Kind::other;
    const std::vector<Trace> passing =
        is_near_miss ? std::vector<Trace>()
                     : passing_traces(attempt(m_shown, Filling::pattern).build);
    const auto ampersand = missing_ampersand(run, m_request.warnings);
    // A slip of wording is in the line that prints it, whatever else the program does.
    auto unread = is_near_miss ? std::nullopt : leftover_newline(run, m_shown);
    unread = unread || is_near_miss ? unread : unread_input(run, passing);
    const auto format = m_failure.cause == FaultCause::invalid_pointer
                            ? missing_string(run, m_request.warnings)
                        : is_wrong_answer && !is_near_miss ? m_misfit
                                                           : std::nullopt;
    std::optional<Lead> lead = ampersand ? ampersand : format ? format : unread;
    const bool names_unset = !lead && unset;
    lead = names_unset ? unset : lead;
    lead = lead || is_near_miss ? lead : hidden_global(run);
    if (lead) {
      // These take the place of what the compiler could only suspect.
      m_finding.line_notes.clear();
      m_finding.location = is_wrong_answer ? lead->note.location : m_finding.location;
      m_finding.advice = hangs() ? m_finding.advice : lead->advice;
      add(lead->note);
    } else if (overruns()) {
      m_finding.advice = advice_on_overrun(run);
    }
    if (hangs()) {
      describe_hang(run);
    } else if (const auto values =
                   note_on_crash(run, m_finding.location,
                                 overruns() ? Moment::overrun : Moment::crash, !names_unset);
               values && !ampersand) {
      add(*values);
    } else if (is_wrong_answer && (!lead || unread)) {
      for (const LineNote& note : notes_on_output(run, m_shown, m_finding)) {
        add(note);
      }
      for (const LineNote& note : notes_on_coverage(run, m_shown, passing)) {
        add(note);
      }
    }
    // A note that the failure came with is already the compiler's word on its line.
    const auto is_noted = [&](const LineNote& warning) {
      return std::ranges::any_of(m_failure.finding.line_notes, [&](const LineNote& note) {
        return same_line(note.location, warning.location);
      });
    };
    m_finding.warnings.emplace();
    std::ranges::copy_if(m_request.warnings, std::back_inserter(*m_finding.warnings),
                         [&](const LineNote& warning) {
                           return !lead && !is_near_miss && !is_noted(warning) &&
                                  run.trace.executes(warning.location);
                         });
    if (m_request.wants_trace) {
      m_finding.trace = trace_listing(run);
      if (prints_another_number(run, m_shown, m_finding)) {
        m_finding.trace += "\nThis is a second run, and the wrong number differs from run to run.";
      }
    }
  }

  std::string function_at(const Location& place) const {
    const FileSet& sources = m_submission.files();
    return sources.contains(place.file) ? enclosing_function(sources.at(place.file), place.line)
                                        : "";
  }

  // An optimiser may give the instruction that faults a neighbour's line. No traced build has one.
  void correct_line_of_signal(const Attempt& failing) {
    if (!failing.result.fault || (m_failure.cause != FaultCause::invalid_pointer &&
                                  m_failure.cause != FaultCause::division_by_zero)) {
      return;
    }
    std::vector<Outcome> crash = {outcome_of(*failing.result.fault, "")};
    m_submission.environment().locate_crashes(failing.build, crash);
    const Location& exact = crash.front().finding.location;
    if (exact.line > 0 && exact.file == m_finding.location.file &&
        function_at(exact) == function_at(m_finding.location)) {
      m_finding.location = exact;
    }
  }

  // The samples of an optimised build may be of another line, but seldom of another function. If
  // they are, the traced run had not got that far.
  void describe_hang(const TracedRun& run) {
    const auto note = note_on_hang(run);
    const Location& sampled = m_finding.location;
    if (note && (sampled.line == 0 || (function_at(sampled) == function_at(note->location) &&
                                       run.trace.executes(sampled)))) {
      m_finding.location = note->location;
      add(*note);
    }
  }

  // Two notes on one line become one.
  void add(const LineNote& note) {
    std::vector<LineNote>& notes = m_finding.line_notes;
    const auto same = std::ranges::find_if(
        notes, [&](const LineNote& one) { return same_line(one.location, note.location); });
    if (same != notes.end()) {
      same->message += ' ' + note.message;
    } else if (m_added < most_notes) {
      notes.push_back(note);
      ++m_added;
    }
  }

  const Workbench& m_submission;
  const ExplanationRequest& m_request;
  const Outcome& m_failure;
  const RunRecord& m_shown;
  Finding m_finding;
  Statements m_statements;
  std::optional<Lead> m_misfit;
  std::size_t m_added = 0;
};

Finding explained(const Workbench& submission, const ExplanationRequest& request) {
  const Outcome& failure = request.failure;
  const bool has_run = !failure.runs.empty() && !failure.runs.front().passed && !failure.missing;
  // Waiting takes no steps, so the budget would not end it. The others have their line already.
  const bool can_gain = failure.cause != FaultCause::wall_time && !is_leak(failure.cause) &&
                        (failure.cause != FaultCause::stack || request.wants_trace);
  // Calls are made again at the cost of a whole check and a build, and one wrong answer has no
  // passing run to be compared with.
  const bool is_costly = !submission.environment().specification().build.interface_text.empty() &&
                         has_run && !failure.runs.front().output && request.passing.empty() &&
                         failure.status == CheckStatus::failed && failure.finding.advice.empty();
  if (!can_trace || !has_run || !can_gain || (is_costly && !request.wants_trace)) {
    return failure.finding;
  }
  try {
    return Explainer(submission, request).explain();
  } catch (const std::exception&) {
    // The verdict stands, and must not be lost for want of its explanation.
    return failure.finding;
  }
}

}  // namespace

Finding with_evidence(const Workbench& submission, const ExplanationRequest& request) {
  Finding finding = explained(submission, request);
  if (request.wants_trace && finding.trace.empty()) {
    finding.trace = "None: a traced run could not show this failure.";
  }
  return finding;
}

}  // namespace gradekit
