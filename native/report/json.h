#pragma once

#include <string>
#include <vector>

#include "select/selection.h"

namespace testtrace {

/// What a report says about the request, beside the answer.
struct ReportContext {
    std::string front_end = "manifest";  ///< `pdb` where the changes came from a diff alone.
    std::string test_framework;          ///< The one that the user asked for, if any.
    std::vector<std::string> warnings;
};

/// The report that docs/command-line.md describes.
std::string json_report(const Selection& selection, const ReportContext& context = {});

}  // namespace testtrace
