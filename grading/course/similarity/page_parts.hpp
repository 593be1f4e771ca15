#pragma once

// What the list of pairs and a pair's own page have in common.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/course/similarity/comparison.hpp"
#include "grading/course/similarity/masking.hpp"
#include "grading/report/html.hpp"

namespace gradekit {

struct ShownFile {
  std::string name;
  std::string text;  ///< With the offsets of the work's own file
  std::vector<Html> lines;
};

/// A comparison as one set of pages shows it: with names, or without.
class SimilarityView {
public:
  enum class Names { shown, hidden };

  /// `listed` are the pairs that get a page, by their place in Comparison::pairs().
  SimilarityView(const Comparison& comparison, std::string title, std::vector<std::size_t> listed,
                 Names names);

  const Comparison& comparison() const { return m_comparison; }
  const std::string& title() const { return m_title; }
  const std::vector<std::size_t>& listed() const { return m_listed; }
  bool hides_names() const { return m_mask.has_value(); }

  // Of a work in a listed pair.
  const std::string& label(std::size_t work) const { return m_labels.at(work); }
  const std::vector<ShownFile>& files(std::size_t work) const { return m_files.at(work); }

  /// Text that came from a student.
  std::string shown(const std::string& text) const;

  /// `link` leads to the same page with the names hidden.
  std::string page(const std::string& heading, const std::string& link, const Html& body,
                   std::string_view script = "") const;

private:
  void add(std::size_t place);

  const Comparison& m_comparison;
  std::string m_title;
  std::vector<std::size_t> m_listed;
  std::optional<NameMask> m_mask;
  std::map<std::size_t, std::string> m_labels;
  std::map<std::size_t, std::vector<ShownFile>> m_files;
};

std::string time_of(const Work& work);
/// From the list of pairs.
std::string pair_file(std::size_t place);
/// Empty if there is none.
std::string caveat_text(const Comparison& comparison);
/// How many pairs have each score, with the column of `marked` pointed out.
Html score_histogram(const Comparison& comparison, std::optional<double> marked = {});

std::string similarity_index_page(const SimilarityView& view);

struct PairEvidence;
std::string pair_page(const SimilarityView& view, std::size_t place, const PairEvidence& evidence);

}  // namespace gradekit
