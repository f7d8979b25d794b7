#include "report/shadow.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "report/explanation.h"
#include "report/run_text.h"
#include "report/summary.h"
#include "support/file_bytes.h"

namespace testtrace {

Shadow::Shadow(std::span<const TestChoice> tests, const Outcomes& outcomes) {
    for (const auto& test : tests) {
        const auto [verdict, time] = outcomes.of(test.name);
        if (verdict == Verdict::Unknown) {
            continue;
        }
        ++ran;
        seconds += time;
        if (!test.selected) {
            ++left_out;
            saved_seconds += time;
            if (verdict == Verdict::Failed) {
                missed.push_back(test.name.full_name());
            }
        }
    }
}

std::string Shadow::text() const {
    return fmt::format(
        "selection would have left out {} of {} and saved {} of {}; {}", left_out, counted(ran, "test"),
        duration_text(Seconds(saved_seconds)), duration_text(Seconds(seconds)),
        missed.empty()
            ? "none of them failed"
            : printable(fmt::format("{} of them FAILED: {}", missed.size(), fmt::join(missed, ", "))));
}

void Shadow::add_to_report(const Path& report) const {
    auto document = nlohmann::ordered_json::parse(read_file(report));
    document["savedMilliseconds"] = static_cast<std::size_t>(saved_seconds * 1000);
    document["selectedMilliseconds"] = static_cast<std::size_t>((seconds - saved_seconds) * 1000);
    document["shadow"] = {{"leftOutCount", left_out}, {"failedTests", missed}};
    replace_file(report, document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace testtrace
