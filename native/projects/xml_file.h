#pragma once

#include <pugixml.hpp>

#include "support/error.h"
#include "support/files.h"

namespace testtrace {

/// Throws Error for a file that is missing or not well formed.
inline pugi::xml_document read_xml(const Path& file) {
    pugi::xml_document document;
    if (const auto result = document.load_file(file.c_str()); !result) {
        throw Error(to_text(file), result.description());
    }
    return document;
}

}  // namespace testtrace
