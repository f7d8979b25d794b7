#include "runners/handover.h"

#include <nlohmann/json.hpp>

#include "runners/scratch.h"

namespace testtrace {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestName, framework, name_space, type, method, explicit_only,
                                   fixture_renamed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestChoice, name, selected)

Path write_handover(const TestAssembly& assembly, const Path& scratch) {
    const nlohmann::json document{{"assembly", to_text(assembly.file)}, {"tests", assembly.tests}};
    return write_scratch_file(scratch, ".json", document.dump());
}

TestAssembly read_handover(const Path& file) {
    const auto document = nlohmann::json::parse(MappedFile(file).bytes());
    return {.file = to_path(document.at("assembly").get<std::string>()), .tests = document.at("tests")};
}

}  // namespace testtrace
