// Changes to one part of an assembly that leave the rest readable, so that a mutant gets past the headers.
// An input may hold several assemblies. Each function picks one, and keeps the length of the input.
#pragma once

#include "target.h"

namespace testtrace::fuzz {

void mutate_headers(std::string& input, Random& random);
void mutate_tables(std::string& input, Random& random);
void mutate_signature(std::string& input, Random& random);
void mutate_attribute(std::string& input, Random& random);
void mutate_code(std::string& input, Random& random);

}  // namespace testtrace::fuzz
