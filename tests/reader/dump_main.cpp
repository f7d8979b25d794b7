// Writes the dump of the assembly that is named, for Comparison.cs.
#include <iostream>

#include "dump.h"

int main(int argc, char** argv) try {
    std::cout << testtrace::dump_assembly(testtrace::to_path(argc == 2 ? argv[1] : ""));
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
