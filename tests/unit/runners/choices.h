#pragma once

#include <string>

#include "select/selection.h"

namespace testtrace::testing {

inline TestChoice selected(Framework framework, const std::string& type, const std::string& method) {
    return {.name = {framework, "Ns", type, method}, .selected = true};
}

inline TestChoice spared(Framework framework, const std::string& type, const std::string& method) {
    return {.name = {framework, "Ns", type, method}};
}

inline TestChoice as_explicit(TestChoice test) {
    test.name.explicit_only = true;
    return test;
}

}  // namespace testtrace::testing
