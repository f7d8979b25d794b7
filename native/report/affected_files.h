// The affected projects as files that other tools read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "affected/affected.h"

namespace testtrace {

struct AffectedFileOptions {
    Path folder;    ///< Where the file is to be.
    Path solution;  ///< What a solution filter narrows.
    std::string traversal_sdk;
    bool with_reasons = false;
};

struct AffectedFormat {
    std::string name;
    std::string extension;
    std::string (*write)(const Affected&, const AffectedFileOptions&);
};

std::vector<AffectedFormat> affected_formats();

}  // namespace testtrace
