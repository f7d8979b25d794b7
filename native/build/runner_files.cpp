#include "build/runner_files.h"

#include <string>

#include "build/tree.h"
#include "support/text.h"

namespace testtrace {

bool is_runner_assembly(std::string_view name) {
    return matches_any({"xunit.abstractions",
                        "xunit.assert",
                        "xunit.core",
                        "xunit.execution.*",
                        "xunit.runner.*",
                        "xunit.v3.*",
                        "nunit.framework",
                        "nunit.framework.legacy",
                        "nunit.engine*",
                        "NUnit3.TestAdapter",
                        "testcentric.*",
                        "MSTest.Test*",
                        "MSTestAdapter.*",
                        "TUnit",
                        "TUnit.Assertions",
                        "TUnit.Core",
                        "TUnit.Engine",
                        "testhost",
                        "testhost.*",
                        "Microsoft.Testing.*",
                        "Microsoft.TestPlatform.*",
                        "Microsoft.VisualStudio.TestPlatform.*"},
                       name);
}

bool is_runner_setting(std::string_view file, std::string_view application) {
    // With no application named, any of them may be the one that runs the tests.
    const std::string owner(application.empty() ? "*" : application);
    return matches_any({"*xunit.runner.json", "*testconfig.json", "*.runsettings", "testhost*.config",
                        owner + ".runtimeconfig.json", owner + ".dll.config", owner + ".exe.config"},
                       file);
}

bool is_unknown_adapter(std::string_view file) {
    return matches_wildcard("*TestAdapter.dll", file) && !is_runner_assembly(stem_of(file));
}

}  // namespace testtrace
