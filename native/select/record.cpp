#include "select/record.h"

#include <cmath>
#include <numeric>

#include "baseline/difference.h"
#include "build/repository.h"
#include "record/traces.h"
#include "select/build.h"
#include "select/narrowing.h"
#include "support/environment.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

Path draft_in(const Path& folder) {
    return folder / "draft.json";
}

/// Says why a run that was to be traced is not.
Path excuse_in(const Path& folder) {
    return folder / "untraced";
}

/// The packages have one only for the platforms on which it has been run.
Path recorder_in(const Path& runtime) {
    return runtime / library_file("testtrace-recorder");
}

std::string no_recorder() {
    return "there is no recorder for " + std::string(runtime_identifier);
}

bool have_same_code(const std::vector<OutputFile>& one, const std::vector<OutputFile>& other) {
    const auto is_own = std::views::filter([](const OutputFile& file) { return file.role == Role::Own; });
    return std::ranges::equal(one | is_own, other | is_own, {}, &OutputFile::hash, &OutputFile::hash);
}

/// For each method of the recorded build, its number in this one, if it is still there.
std::vector<std::optional<MethodNumber>> renumbering(const Output& output, const Baseline& baseline,
                                                     const Section& before) {
    const auto& recording = before.recording.value();
    const auto first = first_method_numbers(output);
    std::vector<std::optional<MethodNumber>> numbers(recording.set_of_method.size());
    for (std::size_t index = 0; index < output.own.size() && !numbers.empty(); ++index) {
        const auto& assembly = output.own[index];
        const auto earlier = recording.first_method.find(assembly.path);
        if (earlier == recording.first_method.end()) {
            continue;
        }
        std::vector<Row> rows(first[index + 1] - first[index] + 1);
        std::iota(rows.begin(), rows.end(), 0);
        if (const auto file = std::ranges::find(before.files, assembly.path, &OutputFile::path);
            file != before.files.end() && file->hash != assembly.hash) {
            rows = compare(baseline.fingerprint(file->hash), fingerprint_of(*assembly.image)).earlier_rows;
        }
        for (Row row = 1; row < rows.size(); ++row) {
            if (rows[row] != 0) {
                numbers.at(earlier->second + rows[row] - 1) = first[index] + row - 1;
            }
        }
    }
    return numbers;
}

/// A test that no change reaches does what it did before, so its record still holds.
void carry_over(const Build& build, const Selection& selection, Recording& recording) {
    std::set<std::string> left_out;
    for (const auto& assembly : selection.assemblies) {
        for (const auto& test : assembly.tests) {
            if (!test.selected) {
                left_out.insert(assembly.name + " " + test.name.full_name());
            }
        }
    }
    if (left_out.empty()) {
        return;
    }
    const Baseline baseline(selection.baseline);
    auto before = baseline.section_for(build.section_name());
    const auto& earlier = before.recording ? *before.recording : before.recording.emplace();
    const auto numbers = renumbering(build.output, baseline, before);
    const auto earlier_traces = earlier.traces();
    std::unordered_map<Hash, std::size_t> places;
    for (std::size_t index = 0; index < earlier.tests.size(); ++index) {
        places.emplace(earlier.tests[index].test, index);
    }

    std::vector<Trace> traces(recording.tests.size());
    for (std::size_t index = 0; index < traces.size(); ++index) {
        const auto& test = build.suite.tests[index];
        auto& record = recording.tests[index];
        if (!left_out.contains(test.type.unit->name + " " + test.name.full_name())) {
            continue;
        }
        const auto place = places.find(record.test);
        record = place == places.end() ? TestRecord{record.test, Standing::Untraced}
                                       : earlier.tests[place->second];
        if (record.standing == Standing::Traced && earlier.platform == recording.platform) {
            traces[index].files = earlier_traces[place->second].files;
            earlier_traces[place->second].methods.each([&](MethodNumber method) {
                if (numbers[method]) {
                    traces[index].methods.add(*numbers[method]);
                }
            });
        } else {
            record.standing = Standing::Untraced;
        }
    }
    recording.set_traces(traces, first_method_numbers(build.output).back());
}

void note_outcome(TestRecord& record, const TestName& name, Outcomes::OfMethod outcome,
                  std::string_view filter, bool skipped_is_due) {
    constexpr double longest = std::numeric_limits<std::uint32_t>::max();
    record.microseconds =
        static_cast<std::uint32_t>(std::clamp(std::ceil(outcome.seconds * 1e6), 1.0, longest));
    record.filter = has_cases(name) ? hash_of_filter(filter) : 0;
    const bool is_due = outcome.verdict == Verdict::Failed ||
                        (outcome.verdict == Verdict::Skipped && skipped_is_due && !name.explicit_only);
    record.standing = is_due ? Standing::Due : Standing::Untraced;
}

}  // namespace

void begin_recording(const BuildLocation& location, const Selection& selection, const Path& folder) {
    const Build build(location);
    Repositories repositories;
    auto section = build.section(repositories);
    auto& recording = section.recording.emplace(Recording{trace_platform(section.name)});
    for (const auto& test : build.suite.tests) {
        // No run starts an explicit test unasked, so it would be due for ever.
        recording.tests.push_back(
            {build.suite.identity(test), test.name.explicit_only ? Standing::Untraced : Standing::Due});
    }
    const auto first = first_method_numbers(build.output);
    for (std::size_t index = 0; index < build.output.own.size(); ++index) {
        recording.first_method[build.output.own[index].path] = first[index];
    }
    carry_over(build, selection, recording);
    BaselineWriter writer;
    writer.add(section, build.output.own);
    writer.replace(draft_in(folder));
}

std::vector<std::string> begin_tracing(const BuildLocation& location, const Path& folder,
                                       const Path& runtime) {
    Build build(location);
    write_plan(plan_recording(build.program, build.suite).probes, folder);
    if (!exists(recorder_in(runtime))) {
        replace_file(excuse_in(folder), no_recorder());
        return {};
    }
    // An older runtime would stop at the hook. With no hits, the end of the recording says what it needs.
    return matches_any({".NETCoreApp,Version=v?.*", ".NETFramework*"}, build.output.framework) &&
                   !matches_any({"*=v8.*", "*=v9.*"}, build.output.framework)
               ? std::vector<std::string>()
               : recorder_variables(folder, runtime);
}

std::vector<std::string> recorder_variables(const Path& folder, const Path& runtime) {
    const auto library = recorder_in(runtime);
    const auto hook = runtime / hooks_assembly;
    if (!exists(library)) {
        throw Error(no_recorder());
    }
    if (!exists(hook) || contains(to_text(hook), path_list_separator)) {
        throw Error("the recorder cannot be loaded from " + to_text(runtime));
    }
    const auto hooks = environment_variable("DOTNET_STARTUP_HOOKS").value_or("");
    return {"CORECLR_ENABLE_PROFILING=1", "CORECLR_PROFILER=" + std::string(recorder_class_id),
            "CORECLR_PROFILER_PATH=" + to_text(library),
            "DOTNET_STARTUP_HOOKS=" + to_text(hook) +
                (hooks.empty() ? "" : std::string(path_list_separator) + hooks),
            std::string(folder_variable) + "=" + to_text(folder)};
}

RecordSummary end_recording(const BuildLocation& location, const Path& folder, const Outcomes& outcomes,
                            std::string_view filter, const Path& baseline) {
    Build build(location);
    const Baseline draft(draft_in(folder));
    auto section = draft.sections().at(0);
    if (!have_same_code(section.files, build.output.files)) {
        throw Error("the build changed while its tests ran");
    }
    auto& recording = section.recording.value();
    RecordSummary summary{recording.tests.size()};
    const bool is_traced = has_plan(folder);
    std::vector<std::optional<Trace>> fresh(recording.tests.size());
    try {
        if (exists(excuse_in(folder))) {
            throw Error(read_file(excuse_in(folder)));
        }
        if (is_traced && !outcomes.empty()) {
            fresh = read_traces(plan_recording(build.program, build.suite), build.suite,
                                {folder, location.output, repository_root(location)});
        }
    } catch (const Error& error) {
        summary.problem = {Code::NotTraced, error.what()};
    }

    auto traces = recording.traces();
    for (std::size_t index = 0; index < traces.size(); ++index) {
        auto& record = recording.tests[index];
        const auto& name = build.suite.tests[index].name;
        if (const auto outcome = outcomes.of(name);
            outcome.verdict != Verdict::Unknown &&
            (record.standing != Standing::Traced || fresh[index] || outcome.verdict == Verdict::Failed)) {
            note_outcome(record, name, outcome, filter, !is_traced);
            const bool is_whole = outcome.verdict == Verdict::Passed && fresh[index];
            record.standing = is_whole ? Standing::Traced : record.standing;
            traces[index] = is_whole ? std::move(*fresh[index]) : Trace();
        }
        summary.traced += record.standing == Standing::Traced ? 1 : 0;
        summary.due += record.standing == Standing::Due ? 1 : 0;
    }
    recording.set_traces(traces, summary.traced == 0 ? 0 : first_method_numbers(build.output).back());
    BaselineWriter writer;
    writer.add(section, draft);
    writer.merge_into(baseline, true);
    return summary;
}

void merge_baselines(std::span<const Path> inputs, const Path& output) {
    // The output may be one of the inputs, to which others are adding.
    const auto folder = weakly_canonical(absolute(output)).parent_path();
    create_directories(folder);
    const FolderLock lock(folder);
    std::map<Hash, Section> joined;
    BaselineWriter writer;
    for (const auto& path : inputs) {
        try {
            const Baseline baseline(path);
            for (auto& section : baseline.sections()) {
                if (const auto known = joined.find(id_of(section.name)); known != joined.end()) {
                    const auto& earlier = known->second;
                    if (!have_same_code(earlier.files, section.files)) {
                        throw Error("an earlier file has another build of " + section.name.assembly);
                    }
                    if (earlier.recording) {
                        section.recording ? section.recording->absorb(*earlier.recording)
                                          : void(section.recording = earlier.recording);
                    }
                }
                writer.add(section, baseline);
                joined.insert_or_assign(id_of(section.name), section);
            }
        } catch (const Error& error) {
            throw contains(error.what(), to_text(path)) ? error : Error(to_text(path), error.what());
        }
    }
    writer.replace(output);
}

}  // namespace testtrace
