#include "grading/course/marks/owners.hpp"

#include <algorithm>

#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The most lasting first. A folder's name is an "id".
constexpr const char* kinds_of_key[] = {"canvas", "student_id", "login", "github",
                                        "email",  "moodle",     "id"};

// By the most lasting kind of key that both have. A person may have several addresses.
bool is_someone_else(const std::vector<Key>& keys, const Student& student) {
  const Identity marked = {"", keys};
  for (const std::string_view kind : kinds_of_key) {
    if (kind != "id" && kind != "email" && !marked.key(kind).empty() &&
        !student.identity.key(kind).empty()) {
      return to_lower(marked.key(kind)) != to_lower(student.identity.key(kind));
    }
  }
  return false;
}

// Files show who someone is only if nothing better could: no roster or platform knows them.
bool is_only_a_folder(const Student& student, const ClassManifest& after) {
  return std::ranges::all_of(student.identity.keys,
                             [](const Key& key) { return key.kind == "id"; }) &&
         std::ranges::none_of(after.students, [&](const Student& other) {
           return other.sender.id == student.sender.id;
         });
}

// Whether the submission that a mark's student has left is still the work that was marked. If not,
// only its id has passed on, as between namesakes.
bool stays_behind(const Mark& mark, const Owners& then, const Owners& now) {
  const Student* left = now.left_behind(mark.owner);
  if (left == nullptr) {
    return false;
  }
  const Student* had = then.by_keys(mark.owner);
  const Student* has = now.by_keys(mark.owner);
  const auto is_marked_work = [&](const Student* student) {
    return student != nullptr && (work_version(*student) == mark.digest ||
                                  (had != nullptr && had->submission == mark.owner.submission &&
                                   had->sources_digest == student->sources_digest));
  };
  return is_marked_work(left) &&
         !(mark.owner.student == mark.owner.submission && is_marked_work(has));
}

/// Finds the students of one class in the next: by their keys, or as the one submission that came
/// with the files of one that went.
class Heirs {
public:
  Heirs(const ClassManifest& before, const Owners& then, const ClassManifest& after,
        const Owners& now)
      : m_after(after),
        m_now(now),
        m_gone(strangers(before, now)),
        m_come(strangers(after, then)) {}

  const Student* of(const Student& student) const {
    const Student* heir = m_now.of(owner_for(student));
    const std::string& files = student.sources_digest;
    return heir == nullptr && m_gone.count(files) == 1 && m_come.count(files) == 1 &&
                   is_only_a_folder(student, m_after)
               ? m_come.find(files)->second
               : heir;
  }

private:
  using ByFiles = std::multimap<std::string, const Student*>;

  static ByFiles strangers(const ClassManifest& manifest, const Owners& others) {
    ByFiles found;
    for (const Student& student : manifest.students) {
      if (!student.submission.empty() && others.of(owner_for(student)) == nullptr) {
        found.emplace(student.sources_digest, &student);
      }
    }
    return found;
  }

  const ClassManifest& m_after;
  const Owners& m_now;
  ByFiles m_gone;
  ByFiles m_come;
};

}  // namespace

MarkOwner owner_for(const Student& student) {
  return {student.submission, student.sender.id, student.identity.keys};
}

std::string work_version(const std::string& sources_digest, const std::string& attachments_digest) {
  return attachments_digest.empty() ? sources_digest
                                    : digest_of(sources_digest, attachments_digest);
}

std::string work_version(const Student& student) {
  return work_version(student.sources_digest, student.attachments_digest);
}

Owners::Owners(const ClassManifest& manifest, const Actions& actions) {
  for (const Student& student : manifest.students) {
    if (student.submission.empty()) {
      continue;
    }
    if (!m_by_submission.emplace(student.submission, &student).second) {
      m_shared.insert(student.submission);
    }
    if (student.sender.id == student.submission) {
      m_by_submission[student.submission] = &student;
    }
    m_by_student[student.sender.id] = &student;
    for (const Key& key : student.identity.keys) {
      m_by_key[{key.kind, to_lower(key.value)}].insert(student.submission);
    }
  }
  for (const HandCheck& check : manifest.by_hand) {
    m_checks.insert(check.id);
  }
  std::map<std::string, std::set<std::vector<Key>>> keys_so_far;
  for (const auto& [id, action] : actions) {
    for (const Mark& mark : action.adds) {
      keys_so_far[mark.owner.submission].insert(mark.owner.keys);
    }
    for (const MarkMove& move : action.moves) {
      if (move.kind == MarkMove::Kind::student && move.from == move.to) {
        m_former_keys[move.from] = keys_so_far[move.from];
      } else {
        m_moves[move.kind][move.from] = move.to;
      }
    }
  }
  m_moves.insert({{MarkMove::Kind::check, {}}, {MarkMove::Kind::student, {}}});
}

const Student* Owners::by_keys(const MarkOwner& owner) const {
  for (const std::string_view kind : kinds_of_key) {
    for (const Key& key : owner.keys) {
      const auto found =
          key.kind == kind ? m_by_key.find({key.kind, to_lower(key.value)}) : m_by_key.end();
      if (found != m_by_key.end() && found->second.size() == 1) {
        const Student* student = m_by_submission.at(*found->second.begin());
        if (is_shared(student->submission) || !is_someone_else(owner.keys, *student)) {
          return student;
        }
      }
    }
  }
  return nullptr;
}

bool Owners::names_former_student(const MarkOwner& owner) const {
  const auto found = m_former_keys.find(owner.submission);
  return found != m_former_keys.end() && found->second.contains(owner.keys);
}

const Student* Owners::left_behind(const MarkOwner& owner) const {
  const auto same = m_by_submission.find(owner.submission);
  if (same == m_by_submission.end() || names_former_student(owner) ||
      !is_someone_else(owner.keys, *same->second)) {
    return nullptr;
  }
  return by_keys(owner) == same->second ? nullptr : same->second;
}

const Student* Owners::unmoved(const MarkOwner& owner) const {
  const auto same = m_by_submission.find(owner.submission);
  if (same != m_by_submission.end() &&
      (is_shared(owner.submission) || !is_someone_else(owner.keys, *same->second) ||
       by_keys(owner) == nullptr || by_keys(owner)->submission == owner.submission)) {
    return same->second;
  }
  if (const Student* student = by_keys(owner)) {
    return student;
  }
  const auto named = m_by_student.find(owner.student);
  return named == m_by_student.end() || is_someone_else(owner.keys, *named->second)
             ? nullptr
             : m_by_submission.at(named->second->submission);
}

const Student* Owners::of(const MarkOwner& owner) const {
  const auto& moves = m_moves.at(MarkMove::Kind::student);
  std::string id = owner.submission;
  const Student* student = names_former_student(owner) ? unmoved({id, id}) : unmoved(owner);
  for (std::size_t step = 0; student == nullptr && step < moves.size() && moves.contains(id);
       ++step) {
    id = moves.at(id);
    student = unmoved({id, id});
  }
  return student;
}

std::string Owners::check_named(const std::string& id) const {
  const auto& moves = m_moves.at(MarkMove::Kind::check);
  std::string now = id;
  for (std::size_t step = 0; !m_checks.contains(now) && step < moves.size() && moves.contains(now);
       ++step) {
    now = moves.at(now);
  }
  return now;
}

std::vector<MarkMove> moves_after_regrade(const ClassManifest& before, const ClassManifest& after,
                                          const Actions& actions) {
  const Owners then(before, actions);
  const Owners now(after, actions);
  std::set<const Student*> stranded;
  std::set<std::string> passed_on;
  for (const auto& [id, action] : actions) {
    for (const Mark& mark : action.adds) {
      stranded.insert(now.of(mark.owner) == nullptr ? then.of(mark.owner) : nullptr);
      if (stays_behind(mark, then, now)) {
        passed_on.insert(mark.owner.submission);
      }
    }
  }
  stranded.erase(nullptr);
  const Heirs heirs(before, then, after, now);
  std::vector<MarkMove> moves;
  moves.reserve(passed_on.size() + stranded.size());
  for (const std::string& submission : passed_on) {
    moves.push_back({MarkMove::Kind::student, submission, submission});
  }
  for (const Student* student : stranded) {
    if (const Student* heir = heirs.of(*student)) {
      moves.push_back({MarkMove::Kind::student, student->submission, heir->submission});
    }
  }
  return moves;
}

std::map<std::string, std::string> former_submissions(const ClassManifest& before,
                                                      const ClassManifest& after) {
  const Owners then(before, {});
  const Owners now(after, {});
  const Heirs heirs(before, then, after, now);
  std::map<std::string, std::string> former;
  for (const Student& student : before.students) {
    if (const Student* heir = student.submission.empty() ? nullptr : heirs.of(student)) {
      former[heir->submission] = student.submission;
    }
  }
  return former;
}

}  // namespace gradekit
