#include "harness/checks/command/hidden_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "harness/checks/io/hidden_runs.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using PathWords = std::set<std::string>;

void add_path_words(std::string text, PathWords& words) {
  std::ranges::replace_if(
      text,
      [](char letter) {
        return contains("\t\r\n;|&()<>'\"`=,:", {&letter, 1});
      },
      ' ');
  for (const std::string& word : split(text, ' ')) {
    words.emplace(trim_end(fs::path(word).lexically_normal().string(), "/"));
  }
}

// By its last part too, since a command may change its folder first.
bool is_named_by(const PathWords& words, const fs::path& path) {
  const std::string name = path.filename();
  return std::ranges::any_of(words, [&](const std::string& word) {
    const bool is_pattern = contains(word, "*") && word.find_first_of("./") != std::string::npos;
    return word == name || word.ends_with('/' + name) ||
           (is_pattern && (fnmatch(word.c_str(), path.c_str(), FNM_PATHNAME) == 0 ||
                           fnmatch(word.c_str(), name.c_str(), 0) == 0));
  });
}

bool leads_into(const PathWords& words, const fs::path& folder) {
  return std::ranges::any_of(words, [&](const std::string& word) {
    return contains('/' + word + '/', '/' + folder.filename().string() + '/');
  });
}

// make and CMake find their files unasked.
bool is_read_by(const PathWords& words, const fs::path& path) {
  return is_makefile_name(path.string()) || path.filename() == "CMakeLists.txt" ||
         is_named_by(words, path);
}

PathWords words_reached_by(const CommandCheck& check) {
  PathWords words;
  add_path_words(check.line + ' ' + check.run.setup.command, words);
  FileSet unread = check.run.invocation.files;
  while (std::erase_if(unread, [&](const auto& file) {
           const bool is_reached = is_read_by(words, file.first);
           add_path_words(is_reached ? file.second : "", words);
           return is_reached;
         }) > 0) {
  }
  return words;
}

// By their contents, as two checks may give one file different names.
struct PublicFiles {
  PathWords words;
  std::set<std::string_view> given;
  std::set<std::string_view> used;
};

PublicFiles public_files(const std::vector<CommandEntry>& entries, const HandoutWriter& handout) {
  PublicFiles open;
  std::vector<const FileSet*> sets;
  for (const CommandEntry& entry : entries) {
    if (!handout.withholds(entry.item)) {
      open.words.merge(words_reached_by(entry.check));
      sets.push_back(&entry.check.run.invocation.files);
    }
  }
  for (const FileSet* files : sets) {
    for (const auto& [path, bytes] : *files) {
      open.given.insert(bytes);
      if (is_read_by(open.words, path)) {
        open.used.insert(bytes);
      }
    }
  }
  return open;
}

std::vector<std::string> files_given_away(const CommandCheck& hidden, const PublicFiles& open) {
  PathWords words;
  add_path_words(hidden.line, words);
  std::vector<std::string> paths;
  for (const auto& [path, bytes] : hidden.run.invocation.files) {
    if (trim(bytes).empty() || !open.given.contains(bytes) || open.used.contains(bytes)) {
      continue;
    }
    bool is_named = is_named_by(words, path);
    for (fs::path folder = fs::path(path).parent_path(); folder.has_filename();
         folder = folder.parent_path()) {
      is_named |= is_named_by(words, folder) && !leads_into(open.words, folder);
    }
    if (is_named) {
      paths.push_back(path);
    }
  }
  return paths;
}

}  // namespace

void note_commands(const std::vector<CommandEntry>& entries, HandoutWriter& handout) {
  const PublicFiles open = public_files(entries, handout);
  for (const auto& [item, check, missing_tool] : entries) {
    const std::string owner = fmt::format("the command of the hidden check '{}'", item.id);
    handout.note_data(item, {owner, check.line});
    // A script that a hidden command names is its test, and no file to share with other kinds.
    IoRun run = check.run;
    for (const auto& [name, bytes] : check.run.invocation.files) {
      if (!open.given.contains(bytes) && mentions(check.line, name)) {
        handout.note_data(item, {owner, bytes});
        run.invocation.files.erase(name);
      }
    }
    note_runs(item.id, {run}, handout);
  }
}

void refuse_files_given_away(const std::vector<CommandEntry>& entries,
                             const HandoutWriter& handout) {
  const PublicFiles open = public_files(entries, handout);
  for (const auto& [item, check, missing_tool] : entries) {
    if (const auto paths = files_given_away(check, open);
        handout.withholds(item) && !paths.empty()) {
      throw Error(
          "{}: a handout would give away {}, which the hidden check '{}' runs. A public check is "
          "given the same, and no public command names it. Keep it out of that check's 'files'",
          item.where, short_list(paths, 6), item.id);
    }
  }
}

}  // namespace gradekit
