#pragma once

#include <map>
#include <memory>
#include <string>

#include "image/pdb.h"

namespace testtrace {

/// Finds where methods start in their sources, and reads each PDB once.
class SourceLines {
public:
    /// `src/Price.cs:12`, relative to the current folder if it lies within. Empty if it is not known.
    std::string locate(const Path& assembly, Row method);

private:
    struct Symbols {
        std::unique_ptr<Assembly> image;
        std::unique_ptr<Pdb> pdb;
    };
    std::map<Path, Symbols> opened_;
};

}  // namespace testtrace
