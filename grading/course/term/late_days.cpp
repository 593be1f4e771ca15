#include "grading/course/term/late_days.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace gradekit {
namespace {

// Grades are kept in hundredths.
constexpr double least_gain = 0.004;

double penalty_after(const TermWork& work, int spent) {
  if (work.state != TermWork::State::submitted) {
    return 0;
  }
  const double uncapped = (work.days_late - spent) * work.penalty_per_day;
  return std::min(uncapped, work.penalty_cap.value_or(uncapped));
}

double points_after(const TermWork& work, int spent, double pending) {
  return std::max(0.0, work.points + pending - penalty_after(work, spent));
}

// A retake is settled after the assignment that it may improve.
std::vector<std::size_t> spending_order(const std::vector<TermWork>& work) {
  std::vector<std::size_t> order(work.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) {
    const TermWork& one = work[index];
    const auto due = one.retake ? std::max(one.due, work[one.retake->of].due) : one.due;
    return std::tuple(due, one.retake.has_value(), index);
  });
  return order;
}

// What a retake with these points would add to the first assignment, beyond any earlier retake.
double further_recovery(const TermWork& retake, double points, const TermWork& first,
                        const AccountLine& line) {
  if (first.state == TermWork::State::excused || first.state == TermWork::State::overridden ||
      retake.state == TermWork::State::excused || retake.max_score <= 0) {
    return 0;
  }
  const double gain = points * first.max_score / retake.max_score - (line.points - line.recovered);
  return std::max(0.0, retake.retake->share * gain - line.recovered);
}

}  // namespace

Account settle_account(const std::vector<TermWork>& work, int bank, int per_assignment) {
  Account account = {std::vector<AccountLine>(work.size()), spending_order(work), bank};
  const bool has_days = bank > 0 && per_assignment > 0;
  std::optional<std::size_t> uncertain;
  for (const std::size_t index : account.order) {
    const TermWork& one = work[index];
    AccountLine& line = account.lines[index];
    const auto worth = [&](int spent, double pending) {
      const double points = points_after(one, spent, pending);
      return one.retake ? further_recovery(one, points, work[one.retake->of],
                                           account.lines[one.retake->of])
                        : points;
    };
    const auto best_spending = [&](int balance) {
      int best = 0;
      for (int days = 1; days <= std::min({one.days_late, balance, per_assignment}); ++days) {
        best = worth(days, one.pending) > worth(best, one.pending) + least_gain ? days : best;
      }
      return best;
    };
    line.spent = best_spending(account.left);
    line.left = account.left -= line.spent;
    line.waived = penalty_after(one, 0) - penalty_after(one, line.spent);
    line.points = points_after(one, line.spent, 0);
    line.incomplete_by = uncertain;
    line.in_doubt_by = best_spending(bank) > 0 ? uncertain : std::nullopt;
    if (one.retake) {
      AccountLine& first = account.lines[one.retake->of];
      if (const double more = worth(line.spent, 0); more > least_gain) {
        first.recovered += more;
        first.points += more;
        first.recovered_by = index;
      }
      if (one.is_uncertain || line.in_doubt_by || worth(line.spent, one.pending) > least_gain) {
        first.in_doubt_by = index;
      }
    }
    if (one.is_uncertain && one.due && has_days && !uncertain) {
      uncertain = index;
    }
  }
  account.is_incomplete = uncertain.has_value();
  return account;
}

}  // namespace gradekit
