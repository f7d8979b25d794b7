#include "cli/record_commands.h"

#include <memory>

#include "cli/audit.h"
#include "cli/builds.h"
#include "select/analysis.h"
#include "support/interruption.h"
#include "support/scratch_folder.h"

namespace testtrace {
namespace {

struct RecordRequest {
    Request request;
    std::string output;
    std::vector<std::string> trailing;
    std::size_t timeout = 0;
    AuditSize audit;

    [[nodiscard]] RunSetup setup() const { return {parse_dotnet_arguments(trailing), Seconds(timeout)}; }
};

void add_running(Options& options, RecordRequest& typed) {
    options.add("-t,--timeout", "SECONDS", typed.timeout,
                "The limit for each test (default: none, but an audit finds one)");
    options.trailing(typed.trailing);
    add_builds(options, typed.request, "--input");
}

/// Throws CodedError unless all can be read.
std::vector<TestBuild> usable_builds(Request& request, const Console& console) {
    validate(request, "--input");
    auto builds = find_builds(request, console);
    for (const auto& build : builds) {
        if (build.unusable) {
            throw CodedError(Code::SnapshotFailed, build.unusable->message);
        }
    }
    catch_interruptions();
    return builds;
}

/// Throws CodedError where the tests cannot be listed, and so cannot be run one by one.
Selection listed(Selection selection) {
    if (selection.assemblies.empty()) {
        throw CodedError(Code::SnapshotFailed, selection.run_everything.value_or(Notice()).message);
    }
    return selection;
}

ExitCode record(RecordRequest& typed, const Console& console) {
    auto& request = typed.request;
    const auto builds = usable_builds(request, console);
    auto written = request;
    written.baseline = typed.output;
    const auto baseline = output_baseline(written, builds.front().location);
    const bool refreshes = !request.baseline.empty() || !request.since.empty();
    bool is_success = true;
    for (const auto& build : builds) {
        auto selection = refreshes ? analyze({&build, 1}, {.baseline = typed_path(request.baseline),
                                                           .since = since_of(request),
                                                           .options = {.chains = false}})
                                         .selection
                                   : select_all_tests(build.location, "to record them");
        is_success &= record_build(build, listed(std::move(selection)), typed.setup(), baseline, console);
    }
    return is_success ? ExitCode::Success : ExitCode::Failure;
}

ExitCode audit(RecordRequest& typed, const Console& console) {
    const auto builds = usable_builds(typed.request, console);
    const ScratchFolder scratch;
    auto baseline = existing_file("--manifest", typed.request.baseline);
    if (baseline.empty()) {
        baseline = scratch.path() / "baseline.json";
        for (const auto& build : builds) {
            record_build(build, listed(select_all_tests(build.location, "to record them")), typed.setup(),
                         baseline, console);
        }
    }
    return run_audit(builds, baseline, typed.setup(), typed.audit, console) ? ExitCode::Success
                                                                            : ExitCode::Failure;
}

}  // namespace

Action declare_record(Options& options) {
    const auto typed = std::make_shared<RecordRequest>();
    options.add("-o,--output", "FILE", typed->output,
                "The baseline to add to. HEAD stores it under the commit");
    options.add("--manifest", "FILE", typed->request.baseline,
                "Run only what changed since this baseline, and keep its other records");
    options.add("--since", "REF", typed->request.since, "The same, with the baseline of the merge base");
    add_store(options, typed->request);
    add_running(options, *typed);
    options.footer("Arguments after -- are those of dotnet test. The exit code is 1 if a test fails.");
    return [typed](const Console& console) { return record(*typed, console); };
}

Action declare_audit(Options& options) {
    const auto typed = std::make_shared<RecordRequest>();
    options.add("--manifest", "FILE", typed->request.baseline,
                "A baseline of this build (default: a new recording)");
    options.add("--methods", "N", typed->audit.methods, "How many methods to break (default: 20)");
    options.add("--alone", "N", typed->audit.alone, "How many tests to run alone (default: 20)");
    options.add("--seed", "N", typed->audit.seed, "Chooses the samples (default: 1)");
    add_running(options, *typed);
    options.footer(
        "Arguments after -- are those of dotnet test. The exit code is 1 if the audit finds a fault.\n"
        "Broken code can do harm, such as skipping a clean-up. Audit where that is safe.");
    return [typed](const Console& console) { return audit(*typed, console); };
}

}  // namespace testtrace
