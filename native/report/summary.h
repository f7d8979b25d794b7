#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "select/record.h"
#include "select/selection.h"

namespace testtrace {

struct TestCount {
    std::size_t selected = 0;
    std::size_t total = 0;
};

TestCount count_tests(const TestAssembly& assembly);
TestCount count_tests(const Selection& selection);

/// `1 test`, `2 tests`
std::string counted(std::size_t count, std::string_view noun);

/// `changed`, `type`, `file`
std::string_view name_of(Change::Kind kind);

/// `3 methods and 1 file changed`, or `nothing changed`
std::string describe_changes(const Selection& selection);

/// `running 12 of 840 tests, 3 methods changed`, or `running all tests, TT1001: there is no baseline ...`
std::string describe_outcome(const Selection& selection);

/// `recorded 840 tests, 838 with a trace`
std::string describe_recording(const RecordSummary& summary);

std::string project_line(std::string_view project, std::string_view framework, std::string_view text);

/// `TestTrace: Shop.Tests (net10.0): running 12 of 840 tests, 3 methods changed`
std::string summary_line(const Selection& selection, std::string_view project, std::string_view framework);

}  // namespace testtrace
