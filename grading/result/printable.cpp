#include "grading/result/printable.hpp"

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

void make_printable(std::string& text, std::size_t limit = 8000) {
  text = printable(abridge(text, limit));
}

void make_printable(std::vector<LineNote>& notes) {
  for (LineNote& note : notes) {
    note.location.file = printable_line(note.location.file);
    make_printable(note.message, 1000);
  }
}

void make_printable(CheckResult& check) {
  Finding& found = check.finding;
  for (std::string* text :
       {&found.message, &found.call, &found.counterexample, &found.expected, &found.actual,
        &found.details, &found.advice, &found.mismatch.words, &found.trace, &check.needs_person}) {
    make_printable(*text);
  }
  found.location.file = printable_line(found.location.file);
  make_printable(found.line_notes);
  if (found.warnings) {
    make_printable(*found.warnings);
  }
  for (Picture& picture : found.pictures) {
    make_printable(picture.caption);
    for (Shape& shape : picture.shapes) {
      make_printable(shape.text, 200);
    }
  }
}

}  // namespace

void make_printable(Result& result) {
  make_printable(result.message);
  result.root = printable_line(result.root);
  for (std::string& note : result.notes) {
    note = printable_line(abridge(note, 1000));
  }
  for (Diagnostic& diagnostic : result.diagnostics) {
    diagnostic.location.file = printable_line(diagnostic.location.file);
    make_printable(diagnostic.message);
    make_printable(diagnostic.excerpt);
  }
  make_printable(result.warnings);
  for (CheckResult& check : result.checks) {
    make_printable(check);
  }
  for (CheckResult& check : result.without_hidden) {
    make_printable(check);
  }
}

}  // namespace gradekit
