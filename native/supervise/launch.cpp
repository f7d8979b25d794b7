#include "supervise/launch.h"

#include <nlohmann/json.hpp>

#include "projects/project.h"
#include "runners/arguments.h"
#include "runners/platform.h"
#include "runners/runsettings.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

bool global_json_names_platform() {
    const auto file = find_above(fs::current_path(), "global.json");
    if (file.empty()) {
        return false;
    }
    const auto document = nlohmann::json::parse(read_file(file), nullptr, false, true);
    return document.is_object() &&
           matches_wildcard("Microsoft.Testing.Platform", document.value("/test/runner"_json_pointer, ""));
}

/// `dotnet test` tells its children where .NET is, which an application host needs outside the usual places.
std::vector<std::string> dotnet_variables() {
    std::error_code absent;
    const auto host = fs::canonical(find_program("dotnet"), absent);
    if (absent) {
        return {};
    }
    std::vector<std::string> variables{"DOTNET_HOST_PATH=" + to_text(host)};
    if (!environment_variable("DOTNET_ROOT") && exists(host.parent_path() / "shared")) {
        variables.push_back("DOTNET_ROOT=" + to_text(host.parent_path()));
    }
    return variables;
}

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
}

class Planner {
public:
    Planner(const Path& assembly, const Path& folder, const std::map<std::string, std::string>& properties,
            const DotnetArguments& arguments)
        : output_(assembly.parent_path()), folder_(folder), properties_(properties), arguments_(arguments) {
        launch_.assembly = assembly;
        launch_.process = {output_, dotnet_variables()};
        append(launch_.process.environment, arguments.environment);
    }

    Launch plan() {
        const bool has_host = exists(output_ / "testhost.dll");
        const bool has_platform = exists(output_ / "Microsoft.Testing.Platform.dll");
        const bool is_bridged = lower_case(property("TestingPlatformDotnetTestSupport")) == "true";
        if (!exists(beside(".runtimeconfig.json"))) {
            throw Error("it has no runtimeconfig.json; only tests for .NET Core and later can be supervised");
        }
        if (has_platform && (!has_host || is_bridged || global_json_names_platform())) {
            plan_platform();
        } else if (has_host) {
            plan_vstest();
        } else {
            throw Error("neither VSTest's testhost.dll nor Microsoft.Testing.Platform is beside it");
        }
        return std::move(launch_);
    }

private:
    [[nodiscard]] std::string property(const std::string& name) const {
        const auto found = properties_.find(name);
        return found == properties_.end() ? "" : found->second;
    }

    [[nodiscard]] Path beside(const char* extension) const {
        return Path(launch_.assembly).replace_extension(extension);
    }

    [[nodiscard]] Path settings_file() const {
        for (const auto* name : {"VSTestSetting", "RunSettingsFilePath"}) {
            if (arguments_.settings.empty() && !property(name).empty()) {
                return resolve_path(folder_, property(name));
            }
        }
        return arguments_.settings;
    }

    void read_filters(const RunSettings& settings, std::string_view option) {
        const bool has_filter = !option.empty() || !settings.get(test_case_filter_key).empty();
        launch_.has_where =
            !has_filter && !settings.get(nunit_where_key).empty() && exists(output_ / "nunit.framework.dll");
        launch_.is_filtered |= has_filter || launch_.has_where;
    }

    void find_adapters(const RunSettings& settings) {
        auto folders = arguments_.adapter_folders;
        folders.push_back(output_);
        const auto listed = settings.get("RunConfiguration/TestAdaptersPaths");
        for (const auto path : split(listed, ";")) {
            folders.push_back(resolve_path(settings_file().parent_path(), path));
        }
        for (const auto& folder : folders) {
            std::error_code absent;
            for (const auto& entry : fs::directory_iterator(folder, absent)) {
                if (matches_wildcard("*TestAdapter.dll", to_text(entry.path().filename()))) {
                    launch_.adapters.push_back(entry.path());
                }
            }
        }
    }

    void plan_vstest() {
        if (!arguments_.unknown.empty()) {
            throw UsageError(arguments_.unknown.front() +
                             " is no argument of `dotnet test` under VSTest, which runs " +
                             to_text(launch_.assembly.filename()));
        }
        auto settings = read_settings(settings_file());
        for (const auto& text : arguments_.trailing) {
            settings.apply_override(text);
        }
        const auto option = arguments_.filter.empty() ? property("VSTestTestCaseFilter") : arguments_.filter;
        read_filters(settings, option);
        launch_.filter = launch_.has_where || !launch_.is_filtered ? "" : user_filter(settings, option);

        // The rest is what vstest.console does before it starts a host.
        for (const auto& [name, value] : settings.entries("RunConfiguration/EnvironmentVariables")) {
            launch_.process.environment.push_back(name + "=" + value);
        }
        if (!settings.entries("DataCollectionRunSettings/DataCollectors").empty()) {
            launch_.ignored.emplace_back("the data collectors of " + to_text(settings_file().filename()));
        }
        settings.set("RunConfiguration/DesignMode", "False");
        settings.set("RunConfiguration/CollectSourceInformation", "False");
        settings.set("RunConfiguration/ResultsDirectory", to_text(arguments_.results_folder));
        find_adapters(settings);
        if (exists(output_ / "nunit.framework.dll")) {
            lift_nunit_limit(settings);
        }
        launch_.settings = settings.text();
        launch_.delegates = exists(output_ / "xunit.v3.core.dll");
        launch_.command = {"dotnet", "exec", "--runtimeconfig", to_text(beside(".runtimeconfig.json"))};
        if (exists(beside(".deps.json"))) {
            append(launch_.command, {"--depsfile", to_text(beside(".deps.json"))});
        }
        launch_.command.push_back(to_text(output_ / "testhost.dll"));
    }

    [[nodiscard]] Arguments application_arguments() const {
        auto words = split_command_line(property("RunArguments"));
        // Without an application host, these start with `exec` and the assembly.
        if (words.size() > 1 && words.front() == "exec") {
            words.erase(words.begin(), words.begin() + 2);
        }
        append(words, split_command_line(property("TestingPlatformCommandLineArguments")));
        append(words, arguments_.unknown);
        append(words, arguments_.trailing);
        Arguments options(words, launch_.assembly, fs::current_path());
        if (!arguments_.filter.empty()) {
            options.set("filter", arguments_.filter);
        }
        if (!arguments_.settings.empty()) {
            options.set("settings", to_text(arguments_.settings));
        }
        return options;
    }

    void plan_platform() {
        launch_.runner = Runner::Platform;
        if (const auto folder = property("RunWorkingDirectory"); !folder.empty()) {
            launch_.process.folder = resolve_path(folder_, folder);
        }
        auto options = application_arguments();
        launch_.is_filtered =
            options.has_option_starting("filter") || options.has_option_starting("treenode");
        // A server takes these two filters from each request, and ignores them on its command line.
        launch_.filter = options.find("treenode-filter").value_or("");
        launch_.ids = options.values("filter-uid");
        options.remove("filter-uid");
        if (exists(output_ / "nunit.framework.dll")) {
            launch_.is_nunit = true;
            auto settings = user_settings(options, launch_.process.folder);
            read_filters(settings, options.find("filter").value_or(""));
            lift_nunit_limit(settings);
            launch_.settings = settings.text();
            options.remove("settings");
        }
        if (!options.find("results-directory")) {
            options.set("results-directory", to_text(arguments_.results_folder));
        }
        const bool is_self_contained = exists(output_ / library_file("coreclr"));
        launch_.command = is_self_contained
                              ? std::vector{program_file(to_text(beside("")))}
                              : std::vector<std::string>{"dotnet", "exec", to_text(launch_.assembly)};
        append(launch_.command, options.words());
    }

    Path output_;
    const Path& folder_;
    const std::map<std::string, std::string>& properties_;
    const DotnetArguments& arguments_;
    Launch launch_;
};

}  // namespace

Launch plan_launch(const Path& assembly, const Path& folder,
                   const std::map<std::string, std::string>& properties, const DotnetArguments& arguments) {
    return Planner(assembly, folder, properties, arguments).plan();
}

}  // namespace testtrace
