#include "runners/vstest.h"

#include "runners/plan.h"
#include "runners/runsettings.h"
#include "runners/scratch.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// An override would replace our condition along with the user's, so it moves into the file.
void absorb_where(std::vector<std::string>& overrides, RunSettings& settings) {
    std::erase_if(overrides, [&](std::string_view text) {
        const auto equals = text.find('=');
        const bool is_where =
            equals != std::string_view::npos && trim(text.substr(0, equals)) == "NUnit.Where";
        if (is_where) {
            settings.set(nunit_where_key, std::string(text.substr(equals + 1)));
        }
        return is_where;
    });
}

}  // namespace

VSTestRun narrow(VSTestRun run, std::span<const TestChoice> tests, const Path& scratch) {
    auto settings = read_settings(run.settings);
    absorb_where(run.overrides, settings);
    require_no_explicit_request(tests, user_filter(settings, run.filter));

    run.skip = !has_tests_to_run(tests);
    if (!run.skip) {
        leave_out_tests(settings, tests, run.filter);
        run.settings = write_scratch_file(scratch, ".runsettings", settings.text());
    }
    return run;
}

}  // namespace testtrace
