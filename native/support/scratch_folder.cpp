#include "support/scratch_folder.h"

#include <cstdlib>

#include "support/spawn.h"

namespace testtrace {

ScratchFolder::ScratchFolder() {
    auto name = to_text(std::filesystem::temp_directory_path() / "testtrace-XXXXXX");
    if (::mkdtemp(name.data()) == nullptr) {
        throw_system_error("cannot make the folder " + name);
    }
    path_ = to_path(name);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace testtrace
