#include "select/build.h"

namespace testtrace {

Build::Build(BuildLocation where)
    : location(std::move(where)),
      output(read_output(location)),
      program(output),
      suite(find_tests(program, location.test_assembly)) {}

SectionName Build::section_name() const {
    const auto root = repository_root(location);
    const auto& project = location.project;
    const auto path = root.empty() || project.empty() ? project.filename() : proximate(project, root);
    return {to_text(path), output.name, output.framework, output.configuration};
}

std::vector<Hash> Build::test_identities() const {
    std::vector<Hash> identities;
    identities.reserve(suite.tests.size());
    for (const auto& test : suite.tests) {
        identities.push_back(suite.identity(test));
    }
    std::ranges::sort(identities);
    return identities;
}

Section Build::section(Repositories& repositories) const {
    Section section{section_name(), output.files};
    if (auto repository = repositories.read(location)) {
        section.repository = std::move(repository->files);
    }
    section.inputs = read_declared_inputs(location);
    section.tests = test_identities();
    return section;
}

BuildLocation without(BuildLocation location, const Path& baseline) {
    location.not_inputs.push_back(absolute(baseline));
    return location;
}

}  // namespace testtrace
