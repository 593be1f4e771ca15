#include "grading/known_mistakes/signatures.hpp"

#include <algorithm>

#include "grading/assignment/rules.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/toml_writer.hpp"

namespace gradekit {
namespace {

std::map<std::string, std::string> read_digests(const Table& table) {
  std::map<std::string, std::string> digests;
  for (const std::string& key : table.keys()) {
    digests[key] = table.text(key);
  }
  return digests;
}

Signatures parse_signatures(const Table& top) {
  read_format(top);
  Signatures signatures{.seed = static_cast<std::uint64_t>(top.integer("seed"))};
  for (const Table& entry : top.tables("mistake")) {
    Signature& signature = signatures.mistakes.emplace_back();
    signature.id = entry.text("id");
    signature.says = entry.text("says");
    const std::vector<std::string> fails = entry.texts("fails");
    signature.fails = {fails.begin(), fails.end()};
    signature.in_handout = entry.flag("in_handout");
    signature.symptoms = read_digests(entry.table("symptoms"));
  }
  signatures.stub = read_digests(top.table("stub"));
  signatures.placeholders = read_digests(top.table("placeholders"));
  const Table builds_on = top.table("builds_on");
  for (const std::string& id : builds_on.keys()) {
    signatures.builds_on[id] = builds_on.texts(id);
  }
  top.reject_unknown_keys();
  return signatures;
}

std::set<std::string> checks_named(const std::vector<std::string>& names, const Rubric& rubric,
                                   const Table& table, const std::string& key) {
  std::set<std::string> ids;
  for (const std::string& name : names) {
    bool found = false;
    for (const RubricItem& check : rubric.checks) {
      if (check.id == name || check.id.starts_with(name + '.')) {
        ids.insert(check.id);
        found = true;
      }
    }
    if (!found) {
      table.reject(key, no_such_check(rubric.checks, name));
    }
  }
  return ids;
}

FunctionDigests placeholders_of(const Assignment& assignment) {
  FunctionDigests given = digests_of_functions(solution_files(assignment, assignment.reference));
  FunctionDigests stub = digests_of_functions(solution_files(assignment, assignment.stub));
  std::erase_if(stub, [&](const auto& one) { return given[one.first] == one.second; });
  return stub;
}

}  // namespace

FunctionDigests digests_of_functions(const FileSet& files) {
  FunctionDigests digests;
  for (const auto& [path, text] : files) {
    if (!is_source_name(path) && !is_header_name(path)) {
      continue;
    }
    const std::string bare = bare_code(text);
    const std::string code = without_comments(text);
    for (const FunctionBody& body : function_bodies(text)) {
      // A constructor's head has its initialisers.
      const std::size_t head = std::string_view(bare).substr(0, body.open).find_last_of(";{}") + 1;
      std::string whole =
          bare.substr(head, body.open - head) + code.substr(body.open, body.close - body.open);
      std::erase_if(whole, [](unsigned char letter) { return letter <= ' '; });
      std::string& digest = digests[fs::path(path).filename().string() + ':' + body.name];
      digest = digest_of(digest, whole);
    }
  }
  return digests;
}

BuildsOn read_builds_on(const Table& mistakes_file, const Rubric& rubric) {
  const Table table = mistakes_file.table("builds_on");
  std::map<std::string, std::set<std::string>> all;
  for (const std::string& key : table.keys()) {
    const std::set<std::string> bases = checks_named(table.texts(key), rubric, table, key);
    for (const std::string& id : checks_named({key}, rubric, table, key)) {
      // Where a group builds on some of its own checks, those do not build on each other.
      if (id == key || !bases.contains(id)) {
        all[id].insert(bases.begin(), bases.end());
      }
    }
  }
  BuildsOn builds_on;
  for (const auto& [id, bases] : all) {
    std::ranges::remove_copy(bases, std::back_inserter(builds_on[id]), id);
  }
  return builds_on;
}

Signatures read_signatures(const Assignment& assignment) {
  const fs::path file = signatures_file(assignment);
  if (!fs::exists(file)) {
    return {};
  }
  Signatures signatures;
  try {
    signatures = parse_signatures(Table::parse(read_file(file), assignment.home.show(file)));
  } catch (const Error& error) {
    throw Error("{}\nDelete this file, and 'gradekit validate' writes it again.", error.what());
  }
  if (!assignment.is_handout && !assignment.stub.empty()) {
    signatures.placeholders = placeholders_of(assignment);
  }
  return signatures;
}

Signatures public_signatures(Signatures signatures, const Rubric& rubric) {
  const auto is_secret = [&](const std::string& id) {
    const auto check = std::ranges::find(rubric.checks, id, &RubricItem::id);
    return check == rubric.checks.end() || check->hidden;
  };
  const auto has_secret_key = [&](const auto& entry) { return is_secret(entry.first); };
  for (Signature& signature : signatures.mistakes) {
    std::erase_if(signature.fails, is_secret);
  }
  std::erase_if(signatures.mistakes, [&](const Signature& signature) {
    return !signature.in_handout || std::ranges::any_of(signature.symptoms, has_secret_key);
  });
  std::erase_if(signatures.stub, has_secret_key);
  std::erase_if(signatures.builds_on, has_secret_key);
  for (auto& [id, bases] : signatures.builds_on) {
    std::erase_if(bases, is_secret);
  }
  return signatures;
}

std::string signatures_text(const Signatures& signatures) {
  const TomlWriter top;
  top.set_integer("format", 1);
  top.set_integer("seed", static_cast<std::int64_t>(signatures.seed));
  for (const Signature& signature : signatures.mistakes) {
    const TomlWriter entry = top.append("mistake");
    entry.set_text("id", signature.id);
    entry.set_text("says", signature.says);
    entry.set_texts("fails", {signature.fails.begin(), signature.fails.end()});
    entry.set_flag("in_handout", signature.in_handout);
    for (const auto& [id, symptom] : signature.symptoms) {
      entry.table("symptoms").set_text(id, symptom);
    }
  }
  for (const auto& [id, symptom] : signatures.stub) {
    top.table("stub").set_text(id, symptom);
  }
  for (const auto& [function, digest] : signatures.placeholders) {
    top.table("placeholders").set_text(function, digest);
  }
  for (const auto& [id, bases] : signatures.builds_on) {
    top.table("builds_on").set_texts(id, bases);
  }
  return "# Written by `gradekit validate`: digests of the wrong answers that identify each known\n"
         "# mistake. Keep it with the assignment, and do not edit it.\n" +
         top.text();
}

}  // namespace gradekit
