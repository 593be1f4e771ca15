#include "grading/known_mistakes/signatures.hpp"

#include "grading/assignment/rules.hpp"
#include "grading/assignment/toml_text.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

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
    const Table symptoms = entry.table("symptoms");
    for (const std::string& id : symptoms.keys()) {
      signature.symptoms[id] = symptoms.text(id);
    }
  }
  top.reject_unknown_keys();
  return signatures;
}

}  // namespace

Signatures read_signatures(const Assignment& assignment) {
  const fs::path file = signatures_file(assignment);
  if (!fs::exists(file)) {
    return {};
  }
  try {
    return parse_signatures(Table::parse(read_file(file), shown_path(assignment, file)));
  } catch (const Error& error) {
    throw Error("{}\nDelete this file, and 'gradekit validate' writes it again.", error.what());
  }
}

std::string signatures_text(const Signatures& signatures) {
  std::string text = fmt::format(
      "# Written by `gradekit validate`: digests of the wrong answers that identify each known\n"
      "# mistake. Keep it with the assignment, and do not edit it.\n"
      "format = 1\nseed = {}\n",
      signatures.seed);
  for (const Signature& signature : signatures.mistakes) {
    text += fmt::format("\n[[mistake]]\nid = {}\nsays = {}\nfails = {}\nin_handout = {}\n",
                        toml_string(signature.id), toml_string(signature.says),
                        toml_list({signature.fails.begin(), signature.fails.end()}),
                        signature.in_handout);
    for (const auto& [id, symptom] : signature.symptoms) {
      text += fmt::format("symptoms.{} = {}\n", toml_string(id), toml_string(symptom));
    }
  }
  return text;
}

}  // namespace gradekit
