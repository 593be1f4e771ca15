#pragma once

#include "grading/course/export/class_export.hpp"

namespace gradekit {

/// Of a term, or of a results folder, which may be one of a term's. New marks, and what they do to
/// the ledger, are taken in first.
Product make_export(const ExportOptions& options);

}  // namespace gradekit
