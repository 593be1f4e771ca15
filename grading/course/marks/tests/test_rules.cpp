// The rules of history.hpp, on random histories in three copies of a class.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>

#include "grading/course/marks/tests/class_copy.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

using State = MarkStanding::State;
/// What to do, in which copy, to whom, and a number for any other choice.
using Step = std::array<std::uint8_t, 4>;

// All that a grade or a student's page can show.
std::string outcome_of(const ClassMarks& marks, const ClassManifest& manifest) {
  std::string text;
  for (const Student& student : manifest.students) {
    const History& history = marks.history_of(student.submission);
    const MarkStanding standing = standing_in(manifest.by_hand[0], history, work_version(student));
    text += fmt::format("state {} score {}:", static_cast<int>(standing.state), standing.score);
    for (const Mark* mark : history.live()) {
      text += ' ' + mark->id;
    }
  }
  return text;
}

std::string outcome_of(const ClassCopy& copy) {
  return outcome_of(copy.marks(), copy.manifest);
}

class Course {
public:
  explicit Course(const std::vector<Step>& steps, std::size_t copies = 3) : m_copies(copies) {
    for (const auto& [what, where, who, choice] : steps) {
      take_step(what, where % copies, who % 2, choice);
    }
  }

  ClassCopy merged() const {
    ClassCopy all = m_copies[0];
    for (const ClassCopy& copy : m_copies) {
      all.merge(copy);
    }
    return all;
  }

  std::vector<MarksSheet> sheets;

private:
  void take_step(int what, std::size_t where, std::size_t who, std::size_t choice) {
    ClassCopy& copy = m_copies[where];
    const ClassMarks marks = copy.marks();
    const Student student = copy.manifest.students[who];
    const History& history = marks.history_of(student.submission);
    const Mark* mark =
        history.live().empty() ? nullptr : history.live()[choice % history.live().size()];
    const double points = static_cast<double>(choice % 4) / 2;
    switch (what % 12) {
      case 0:
        copy.add("root", {.deduction = "magic"}, who);
        break;
      case 1:
      case 2:
        copy.add("root", {.points = points, .text = "Terse"}, who);
        break;
      case 3:
      case 4:
        if (mark != nullptr && !mark->is_verdict()) {
          copy.add("root", {.points = points, .text = "Edited", .replaces = mark->id}, who);
        }
        break;
      case 5:
        if (mark != nullptr) {
          copy.act({.by = "root", .removes = {mark->id}}, who);
        }
        break;
      case 6:
        undo(copy, history, choice);
        break;
      case 7:
        if (const auto sides = copy.standing(who).sides; !sides.empty()) {
          copy.settle(sides[choice % sides.size()], who);
        } else {
          copy.finish("root", choice % 2 == 0 ? std::nullopt : std::optional(points), who);
        }
        break;
      case 8: {
        SheetRow row = choice % 3 == 0
                           ? blank_row(student, "style", marks)
                           : SheetRow{.submission = student.submission, .check = "style"};
        row.points = points;
        row.comment = choice % 5 < 2 ? "From a sheet" : "";
        copy.read(
            sheets.emplace_back(MarksSheet{"", fmt::format("/{}.csv", sheets.size()), {row}}));
        break;
      }
      case 9:
        if (!sheets.empty()) {
          copy.read(sheets[choice % sheets.size()]);
        }
        break;
      case 10:
        copy.merge(m_copies[choice % m_copies.size()]);
        break;
      default:
        regrade(copy.manifest.students[who], choice);
    }
  }

  static void regrade(Student& student, std::size_t choice) {
    if (choice % 2 == 0) {
      student.sources_digest += '+';
      student.submission_digest = digest_of(student.sources_digest);
    }
    student.submission += choice % 3 == 0 ? "-renamed" : "";
  }

  static void undo(ClassCopy& copy, const History& history, std::size_t choice) {
    if (history.entries().empty()) {
      return;
    }
    try {
      copy.undo(history.entries()[choice % history.entries().size()].id);
    } catch (const Error&) {
      // It would have changed nothing.
    }
  }

  std::vector<ClassCopy> m_copies;
};

// RC_PARAMS can ask for more histories, or for others.
void check_histories(const std::function<void(const std::vector<Step>&)>& property) {
  const auto step = rc::gen::resize(100, rc::gen::arbitrary<Step>());
  EXPECT_TRUE(rc::check(
      [&] { property(*rc::gen::scale(0.3, rc::gen::container<std::vector<Step>>(step))); }));
}

TEST(MarkRules, TheOrderInWhichActionsArriveChangesNothing) {
  check_histories([](const std::vector<Step>& steps) {
    const ClassCopy all = Course(steps).merged();
    std::vector<std::pair<std::string, Action>> arrivals(all.actions.begin(), all.actions.end());
    std::shuffle(arrivals.begin(), arrivals.end(), std::mt19937(steps.size()));
    Actions arrived;
    std::optional<ClassMarks> marks(std::in_place, all.manifest, arrived);
    for (const auto& arrival : arrivals) {
      if (!marks->add(arrived.insert(arrival).first->second)) {
        marks.emplace(all.manifest, arrived);
      }
    }
    RC_ASSERT(outcome_of(*marks, all.manifest) == outcome_of(all));
  });
}

TEST(MarkRules, ReadingAnySheetAgainChangesNothing) {
  check_histories([](const std::vector<Step>& steps) {
    const Course course(steps, 1);
    ClassCopy all = course.merged();
    const std::string before = outcome_of(all);
    for (MarksSheet sheet : course.sheets) {
      all.read(sheet);
      sheet.path += ".copy";
      all.read(sheet);
    }
    RC_ASSERT(outcome_of(all) == before);
  });
}

TEST(MarkRules, MarkersWhoSeeEverythingNeverConflict) {
  check_histories([](const std::vector<Step>& steps) {
    const ClassCopy all = Course(steps, 1).merged();
    RC_ASSERT(all.standing(0).sides.empty() && all.standing(1).sides.empty());
    RC_ASSERT(all.marks().unused().empty());
  });
}

TEST(MarkRules, AScoreThatCountsIsOneThatSomebodySawAndNoNoteCountsTwice) {
  check_histories([](const std::vector<Step>& steps) {
    const ClassCopy all = Course(steps).merged();
    const ClassMarks marks = all.marks();
    const History& history = marks.history_of(all.manifest.students[0].submission);
    if (!all.standing().counts()) {
      return;
    }
    std::set<std::string> originals;
    for (const Mark* mark : history.live()) {
      RC_ASSERT(originals.insert(history.original_of(*mark)).second);
    }
    std::set<double> seen;
    for (std::size_t place = 0; place < history.entries().size(); ++place) {
      seen.insert(standing_in(style_check(), history.as_seen_by(place), "").score);
    }
    RC_ASSERT(seen.contains(all.standing().score));
  });
}

TEST(MarkRules, TwoDeductionsOutOfEachOthersSightConflictAndEitherSideCanBeKept) {
  check_histories([](const std::vector<Step>& steps) {
    ClassCopy mo = Course(steps).merged();
    mo.settle({});
    ClassCopy jo = mo;
    mo.add("root", {.deduction = "magic"});
    jo.add("root", {.points = 0.25, .text = "Terse"});
    const std::array scores = {mo.standing().score, jo.standing().score};
    mo.merge(jo);
    RC_ASSERT(mo.standing().sides.size() == 2U);
    for (const std::size_t side : {0, 1}) {
      ClassCopy settled = mo;
      settled.settle(mo.standing().sides[side]);
      RC_ASSERT(settled.standing().state == State::marked);
      RC_ASSERT(settled.standing().score == scores.at(side));
    }
  });
}

TEST(MarkRules, TheLossOfAnyActionChangesNoScoreThatCounts) {
  check_histories([](const std::vector<Step>& steps) {
    const ClassCopy all = Course(steps).merged();
    if (all.actions.empty()) {
      return;
    }
    Actions rest = all.actions;
    rest.erase(std::next(rest.begin(), static_cast<long>(steps[0][3] % rest.size())));
    const ClassMarks marks(all.manifest, rest, all.marks().ledger());
    for (const std::size_t who : {0, 1}) {
      const Student& student = all.manifest.students[who];
      const MarkStanding standing =
          standing_in(style_check(), marks.history_of(student.submission), work_version(student));
      RC_ASSERT(!standing.counts() || standing.score == all.standing(who).score);
    }
  });
}

TEST(MarkRules, JoiningPartnersKeepsTheScoreOfTheSubmissionThatCounts) {
  check_histories([](const std::vector<Step>& steps) {
    ClassCopy all = Course(steps, 1).merged();
    all.add("root", {.deduction = "magic"}, 1);
    const MarkStanding before = all.standing(1);
    std::vector<Student>& students = all.manifest.students;
    students[0].submission = students[1].submission;
    students[0].submission_digest = students[1].submission_digest;
    students[0].sources_digest = students[1].sources_digest;
    RC_ASSERT(all.standing(0).score == before.score);
    RC_ASSERT(all.standing(0).state == before.state);
  });
}

}  // namespace
}  // namespace gradekit
