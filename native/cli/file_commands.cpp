#include "cli/file_commands.h"

#include <memory>

#include "build/tree.h"
#include "cli/builds.h"
#include "report/overview.h"
#include "report/summary.h"
#include "select/record.h"

namespace testtrace {
namespace {

struct FileRequest {
    std::vector<std::string> inputs;
    std::string format = "text";
    std::string output;
};

/// The files, with the JSON files in and below each folder.
std::vector<Path> files_in(const std::vector<std::string>& inputs, std::string_view what) {
    std::vector<Path> files;
    for (const auto& input : inputs) {
        if (!is_directory(typed_path(input))) {
            files.push_back(existing_file(what, input));
            continue;
        }
        for (const auto& path : list_files(typed_path(input))) {
            if (path.ends_with(".json")) {
                files.push_back(typed_path(input) / to_path(path));
            }
        }
    }
    if (files.empty()) {
        throw UsageError("give " + std::string(what) + " as files, or as folders that hold some");
    }
    return files;
}

}  // namespace

Action declare_report(Options& options) {
    const auto request = std::make_shared<FileRequest>();
    options.arguments("REPORTS", request->inputs,
                      "JSON reports, or folders of them, from TestTraceReportDirectory or analyze");
    options.add("--format", "NAME", request->format, "text (default), json or markdown");
    return [request](const Console& /*console*/) {
        require_choice("--format", request->format, {"text", "json", "markdown"});
        const Overview overview(files_in(request->inputs, "the reports"));
        print_answer(request->format == "text" ? overview_text(overview)
                                               : (request->format == "json" ? overview_json(overview)
                                                                            : overview_markdown(overview)));
        if (const auto doubt = overview.doubt_about_shards(); !doubt.empty()) {
            throw CodedError(Code::ShardsDiffer, doubt);
        }
        return ExitCode::Success;
    };
}

Action declare_merge(Options& options) {
    const auto request = std::make_shared<FileRequest>();
    options.arguments("BASELINES", request->inputs, "Baselines, or folders of them");
    options.add("-o,--output", "FILE", request->output, "The baseline to write, which may be one of those");
    return [request](const Console& console) {
        if (request->output.empty()) {
            throw UsageError("give the baseline to write with --output");
        }
        const auto files = files_in(request->inputs, "the baselines");
        merge_baselines(files, typed_path(request->output));
        console.note("joined " + counted(files.size(), "baseline") + " in " + request->output);
        return ExitCode::Success;
    };
}

}  // namespace testtrace
