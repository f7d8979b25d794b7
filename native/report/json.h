#pragma once

#include <string>
#include <vector>

#include "report/filters.h"
#include "select/selection.h"

namespace testtrace {

/// What a report says about the request, beside the answer.
struct ReportContext {
    std::string front_end = "manifest";  ///< `pdb` where the changes came from a diff alone.
    std::string test_framework;          ///< The one that the user asked for, if any.
    std::vector<std::string> warnings;
    std::size_t clause_limit = default_clause_limit;
    std::string project;  ///< `Shop.Tests (net10.0)`, for a report on one.
};

/// The report that docs/command-line.md describes.
std::string json_report(const Selection& selection, const ReportContext& context = {});

}  // namespace testtrace
