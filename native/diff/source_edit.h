// Which bodies of a C# file an edit touched.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "diff/changed_files.h"
#include "image/pdb.h"

namespace testtrace {

/// A body in the current file. Where its lines hold more than ASCII, the span may be wider than the body.
struct EditedBody {
    enum Kind : std::uint8_t {
        Changed,
        Added,
        Moved,  ///< Its text may be on other lines than before, which `[CallerLineNumber]` can tell.
    };

    Kind kind;
    SourcePosition start;
    SourcePosition end;
};

/// `source` is the current text of `file`. Throws Error, with the reason, if anything but bodies and plain
/// methods may have changed. `with_documentation` says that documentation comments are compiled too.
std::vector<EditedBody> edited_bodies(std::string_view source, const ChangedFile& file,
                                      bool with_documentation);

}  // namespace testtrace
