#include "grading/course/term/term_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/export/destination.hpp"
#include "grading/course/marks/marked_class.hpp"
#include "grading/course/term/settlement.hpp"
#include "grading/course/term/term_report.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr const char* term_lock_name = ".gradekit-term-lock";
constexpr const char* term_file_name = "term.json";

}  // namespace

TermFolder::TermFolder(fs::path path) : m_path(std::move(path)) {
  if (!is_one(m_path)) {
    require_unused(m_path, {"term.csv", "index.html", "state"}, "a term's");
  }
  make_private_folder(m_path);
  // A folder that cannot be written may still be exported from, if it is up to date.
  m_lock = Fd(open((m_path / term_lock_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  wait_for_lock(m_lock, LOCK_EX, m_path);
}

bool TermFolder::is_one(const fs::path& path) {
  return is_there(path / term_lock_name) || is_there(path / term_file_name);
}

std::optional<TermRecord> TermFolder::read() const {
  const fs::path file = m_path / term_file_name;
  return is_there(file) ? std::optional(term_from_json(read_file(file), file)) : std::nullopt;
}

std::optional<TermRecord> TermFolder::peek(const fs::path& path) {
  const fs::path file = path / term_file_name;
  try {
    return term_from_json(read_file(file), file);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void TermFolder::write(const TermRecord& term, const std::vector<Account>& accounts) const {
  if (const std::string sheet = term_csv(term, accounts);
      try_read_file(m_path / "term.csv") != sheet) {
    replace_keeping_edits(m_path / "term.csv", m_path / "state/term-csv", sheet);
  }
  // Time alone changes the page, which is no reason to refuse a folder that cannot be written.
  if (m_lock) {
    write_if_changed(m_path / "index.html", term_page(term, accounts, time_now()));
  }
  write_if_changed(m_path / term_file_name, term_to_json(term));
}

TermRecord TermFolder::refresh() const {
  std::optional<TermRecord> term = read();
  if (!term) {
    throw Error("the first run in {} did not finish: run 'gradekit term' again", m_path.string());
  }
  std::vector<std::size_t> sound;
  for (std::size_t index = 0; index < term->assignments.size(); ++index) {
    TermAssignment& assignment = term->assignments[index];
    if (!assignment.error.empty()) {
      continue;
    }
    try {
      update_grades(m_path / assignment.name);
      const ResultsFolder folder(m_path / assignment.name, ResultsFolder::Use::read);
      if (folder.manifest()->plan_digest != assignment.plan_digest) {
        throw Error("it was graded again after the term's last run");
      }
      read_work(*term, index, folder, *folder.manifest());
      sound.push_back(index);
    } catch (const Error& error) {
      assignment.error = error.what();
    }
  }
  const std::vector<Account> accounts = settle_term(*term);
  for (const std::size_t index : sound) {
    const fs::path path = m_path / term->assignments[index].name;
    const Charges charges = charges_in(*term, index, accounts);
    ClassManifest manifest = *ResultsFolder(path, ResultsFolder::Use::read).manifest();
    if (!has_charges(manifest, charges)) {
      ResultsFolder folder(path, ResultsFolder::Use::update);
      GradedClass graded = {*folder.manifest()};
      apply_charges(folder, graded, charges);
      manifest = folder.finish(graded.manifest, std::move(graded.summaries));
    }
    read_totals(*term, index, manifest, accounts);
  }
  write(*term, accounts);
  return std::move(*term);
}

}  // namespace gradekit
