#pragma once

#include <string>
#include <string_view>

namespace testtrace {

/// The 32 bytes by which a PDB identifies a source file (FIPS 180-4).
std::string sha256(std::string_view bytes);

}  // namespace testtrace
