#include "grading/course/repositories/commit_store.hpp"

#include <nettle/base16.h>
#include <nettle/nettle-meta.h>

#include <algorithm>
#include <set>

#include "grading/course/repositories/git.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/name_words.hpp"
#include "grading/intake/preparation.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct TreeEntry {
  enum class Kind { file, link, submodule };

  Kind kind = Kind::file;
  std::string id;
  std::size_t size = 0;
  std::string path;  ///< Cleaned
};

// `id` is the last argument.
std::string ask_objects(const fs::path& clone, std::vector<std::string> arguments,
                        const std::string& id) {
  const fs::path git_folder = fs::absolute(clone / ".git");
  require_self_contained(git_folder);
  const TempFolder scratch;
  make_git_folder(scratch.path(), id.size());
  if (const std::string shallow = read_git_file(git_folder / "shallow"); !shallow.empty()) {
    write_file(scratch.path() / "shallow", shallow);
  }
  arguments.insert(arguments.begin(), {"--bare", "-c", "core.commitGraph=false"});
  arguments.push_back(id);
  return run_git(
      {scratch.path(), arguments, {"GIT_OBJECT_DIRECTORY=" + (git_folder / "objects").string()}});
}

// git does not check an object against its id, so no clone's answers stand for another's.
std::string cached_answer(const fs::path& clone, const std::vector<std::string>& arguments,
                          const std::string& id) {
  const std::string key = "git-" + digest_of(fs::absolute(clone).string(), arguments, id,
                                             read_git_file(clone / ".git/shallow"));
  auto answer = Cache::get().read(key);
  if (!answer) {
    answer = ask_objects(clone, arguments, id);
    Cache::get().store(key, *answer);
  }
  return std::move(*answer);
}

std::vector<TreeEntry> tree_of(const fs::path& clone, const std::string& commit) {
  std::vector<TreeEntry> entries;
  for (const std::string& line :
       split(cached_answer(clone, {"ls-tree", "-r", "-l", "-z"}, commit), '\0')) {
    // "100644 blob ID     SIZE\tPATH"
    const std::size_t tab = line.find('\t');
    std::vector<std::string> words = split(line.substr(0, tab), ' ');
    std::erase(words, "");
    const auto path = words.size() == 4 ? clean_path(line.substr(tab + 1)) : std::nullopt;
    if (path) {
      entries.push_back({words[1] != "blob"     ? TreeEntry::Kind::submodule
                         : words[0] == "120000" ? TreeEntry::Kind::link
                                                : TreeEntry::Kind::file,
                         words[2], number_in(words[3]), *path});
    }
  }
  return entries;
}

bool has_id(const std::string& bytes, const std::string& id) {
  const nettle_hash& hash = id.size() == 64 ? nettle_sha256 : nettle_sha1;
  const std::string object = fmt::format("blob {}", bytes.size()) + '\0' + bytes;
  std::vector<std::uint64_t> state(hash.context_size / sizeof(std::uint64_t) + 1);
  std::vector<std::uint8_t> sum(hash.digest_size);
  hash.init(state.data());
  hash.update(state.data(), object.size(), reinterpret_cast<const std::uint8_t*>(object.data()));
  hash.digest(state.data(), sum.size(), sum.data());
  std::string hex(2 * sum.size(), ' ');
  base16_encode_update(hex.data(), sum.size(), sum.data());
  return hex == id;
}

// The working tree's files as intake sees them: without junk, and through no link.
std::map<std::string, SentFile> working_files(const fs::path& clone) {
  std::map<std::string, SentFile> files;
  try {
    ReceivedFiles received;
    received.add_folder(clone);
    for (const SentFile& file : received.files()) {
      if (!contains('/' + file.path, "/.")) {
        files[file.path] = file;
      }
    }
  } catch (const Refusal&) {
    // Grading says why. Here it only means that nothing can be taken from the working tree.
  }
  return files;
}

std::optional<std::string> contents_if_any(const SentFile& file) {
  try {
    return file.read();
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<Commit> history_of(const fs::path& clone, const std::string& tip) {
  std::vector<Commit> commits;
  for (const std::string& line : split_lines(
           cached_answer(clone, {"rev-list", "--topo-order", "--parents", "--timestamp"}, tip))) {
    const std::vector<std::string> words = split(line, ' ');
    // A date is the committer's to choose, and the calendar must be able to hold it.
    constexpr std::uint64_t start_of_2200 = 7'258'118'400;
    const auto seconds = static_cast<std::int64_t>(std::min(number_in(words.at(0)), start_of_2200));
    commits.push_back(
        {words.at(1), Instant(cctz::seconds(seconds)), {words.begin() + 2, words.end()}});
  }
  if (commits.empty()) {
    throw Error("{} is no commit", short_id(tip));
  }
  return commits;
}

std::vector<std::string> changes_since(const fs::path& clone, const std::string& commit) {
  std::map<std::string, SentFile> files = working_files(clone);
  std::vector<std::string> changed;
  for (const TreeEntry& entry : tree_of(clone, commit)) {
    const auto file = files.extract(entry.path);
    if (entry.kind == TreeEntry::Kind::submodule) {
      std::erase_if(files, [&](const auto& other) { return lies_in(other.first, entry.path); });
    } else if (!file) {
      std::error_code ignored;
      if (is_code_name(entry.path) &&
          !fs::exists(fs::symlink_status(clone / entry.path, ignored))) {
        changed.push_back(entry.path);
      }
    } else if (const auto bytes = contents_if_any(file.mapped());
               bytes && !has_id(*bytes, entry.id) &&
               !has_id(replace_all(*bytes, "\r\n", "\n"), entry.id)) {
      changed.push_back(entry.path);
    }
  }
  for (const auto& [path, file] : files) {
    if (is_code_name(path)) {
      changed.push_back(path);
    }
  }
  return changed;
}

Submission read_commit(const fs::path& clone, const std::string& commit,
                       const Assignment& assignment) {
  const std::map<std::string, SentFile> files = working_files(clone);
  const std::vector<TreeEntry> tree = tree_of(clone, commit);
  const auto read = [&](const TreeEntry& entry) {
    const auto file = files.find(entry.path);
    const auto bytes = file == files.end() ? std::nullopt : contents_if_any(file->second);
    if (bytes && has_id(*bytes, entry.id)) {
      return *bytes;
    }
    return ask_objects(clone, {"cat-file", "blob"}, entry.id);
  };
  return prepare_submission(
      [&](ReceivedFiles& received) {
        for (const TreeEntry& entry : tree) {
          if (entry.kind == TreeEntry::Kind::submodule) {
            received.note(fmt::format("Ignored {}: a submodule is never fetched.", entry.path));
          } else if (entry.kind == TreeEntry::Kind::link) {
            received.add(link_at(entry.path));
          } else if (entry.size > size_limit_for(entry.path)) {
            received.add(oversized_file_at(entry.path));
          } else {
            received.add({entry.path, [&read, &entry] { return read(entry); }});
          }
        }
      },
      assignment);
}

}  // namespace gradekit
