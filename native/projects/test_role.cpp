#include "projects/test_role.h"

#include "build/tree.h"
#include "projects/package_use.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool is_for_tests(std::string_view package) {
    return matches_any(
        {"xunit*", "nunit*", "mstest*", "tunit*", "*.Test.Sdk", "*TestSdk*", "*TestAdapter*",
         "Microsoft.Testing.*", "Expecto*", "Fixie*", "*.xunit*", "*.nunit*", "*.mstest*", "*.tunit*"},
        package);
}

}  // namespace

void read_test_role(Outline& outline, const Facts& facts, ProjectInputs& project) {
    const bool is_evaluated = !facts.all("framework").empty();
    auto packages = facts.all("package");
    packages.insert(packages.end(), outline.sdks.begin(), outline.sdks.end());
    for (const auto& item : outline.items) {
        if (item.is_certain && matches_wildcard(package_reference_types, item.node.name())) {
            std::ranges::copy(package_ids(outline, item, "Include"), std::back_inserter(packages));
        }
    }
    project.has_test_framework = std::ranges::any_of(packages, is_for_tests);

    const auto declared = is_evaluated ? facts.all("test") : outline.properties.get("IsTestProject");
    const auto count = [&](std::string_view word) {
        return static_cast<std::size_t>(
            std::ranges::count_if(declared, [&](const auto& value) { return lower_case(value) == word; }));
    };
    const bool is_named_so = matches_any({"*Tests", "*Test", "*.Tests.*", "*Specs"}, stem_of(project.file));
    const auto may_be = [&](std::string_view property, std::string_view wildcard) {
        return std::ranges::any_of(outline.properties.get(property), [&](const auto& value) {
            return !is_known(value) || matches_wildcard(wildcard, value);
        });
    };
    const bool is_application = may_be("IsTestingPlatformApplication", "true") ||
                                (project.has_test_framework && may_be("OutputType", "*exe"));
    const bool has_sign = project.has_test_framework || is_named_so || is_application;
    // Packages set the property after Directory.Build.props has, and before the project does.
    const bool has_last_word =
        !project.has_test_framework || std::ranges::any_of(outline.assignments, [&](const Statement& one) {
            return matches_wildcard("IsTestProject", one.node.name()) &&
                   (one.is_late || one.file == outline.file);
        });
    const bool declines = !declared.empty() && count("false") == declared.size();
    if (project.is_traversal || (declines && has_last_word && !is_application)) {
        project.test_role = TestRole::Never;
    } else if (is_evaluated || declines) {
        project.test_role = has_sign || count("true") > 0 ? TestRole::Tests : TestRole::NoSign;
    } else if (count("false") == 0 && (has_sign || (!declared.empty() && count("true") == declared.size()))) {
        project.test_role = TestRole::Tests;
    } else if (count("") != declared.size() || std::ranges::any_of(project.packages.direct, is_for_tests)) {
        project.test_role = TestRole::Unsure;
    }
}

}  // namespace testtrace
