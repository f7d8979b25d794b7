#include "runners/handover.h"

#include <nlohmann/json.hpp>

#include "runners/scratch.h"
#include "support/file_bytes.h"

namespace testtrace {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestName, framework, name_space, type, method, parameterized,
                                   explicit_only, fixture_renamed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestChoice, name, selected)

Path write_handover(const Handover& handover, const Path& scratch) {
    const nlohmann::json document{{"assembly", to_text(handover.assembly)},
                                  {"tests", handover.tests},
                                  {"arguments", handover.arguments},
                                  {"variables", handover.variables}};
    return write_scratch_file(scratch, ".json", document.dump());
}

Handover read_handover(const Path& file) {
    const auto document = nlohmann::json::parse(read_file(file));
    return {to_path(document.at("assembly").get<std::string>()), document.at("tests"),
            document.at("arguments"), document.at("variables")};
}

}  // namespace testtrace
