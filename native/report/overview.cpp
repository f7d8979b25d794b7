#include "report/overview.h"

#include <nlohmann/json.hpp>

#include "support/error.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

using Json = nlohmann::json;

std::string text_or_empty(const Json& value) {
    return value.is_null() ? "" : value.get<std::string>();
}

/// The library would convert any number, and a large real one with undefined behaviour.
std::size_t count_at(const Json& report, const char* key) {
    return static_cast<std::size_t>(report.at(key).get_ref<const Json::number_unsigned_t&>());
}

void add_counts(Overview::Project& project, const Json& report) {
    project.selected += count_at(report, "selectedCount");
    project.total = count_at(report, "totalCount");
    project.selected = std::min(project.selected, project.total);
    const std::size_t milliseconds = count_at(report, "selectedMilliseconds");
    project.all_milliseconds = milliseconds + count_at(report, "savedMilliseconds");
    project.milliseconds = std::min(project.milliseconds + milliseconds, project.all_milliseconds);
    project.reason = report.at("reason");
    project.runs_everything |= report.at("runEverything").get<bool>();
    if (!report.at("shard").is_null()) {
        project.shards.insert(report.at("shard").get<std::string>());
        project.splits.insert(count_at(report, "split"));
    }
}

}  // namespace

Overview::Overview(std::span<const Path> reports) {
    std::set<std::string> reached;
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> shortest;
    for (const auto& file : reports) {
        try {
            const auto report = Json::parse(read_file(file));
            const auto name = text_or_empty(report.at("project"));
            add_counts(projects[name.empty() ? "All tests" : name], report);
            for (const auto& change : report.at("changedMethods")) {
                changes.emplace(change.at("fqn"), change.at("kind"));
                (change.at("unreached") ? unreached : reached).insert(change.at("fqn").get<std::string>());
            }
            for (const auto& change : report.at("otherChanges")) {
                changes.emplace(change.at("name"), change.at("kind"));
            }
            for (const auto& test : report.at("selection")) {
                tests_by_reason[test.at("reason")].insert(test.at("displayName").get<std::string>());
                const auto& chain = test.at("chain");
                if (auto& known = shortest[{test.at("reason"), test.at("declaringType")}];
                    known.empty() || (!chain.empty() && chain.size() < known.size())) {
                    known.assign(chain.rbegin(), chain.rend());
                }
            }
            if (report.contains("shadow")) {
                is_shadow = true;
                missed.merge(report["shadow"].at("failedTests").get<std::set<std::string>>());
            }
        } catch (const Json::exception& failure) {
            throw Error(to_text(file), std::string("it is not a report of TestTrace: ") + failure.what());
        }
    }
    for (const auto& [name, project] : projects) {
        sum.selected += project.selected;
        sum.total += project.total;
        sum.milliseconds += project.milliseconds;
        sum.all_milliseconds += project.all_milliseconds;
        sum.runs_everything |= project.runs_everything;
    }
    // A project that ran whole was not searched, and may reach anything.
    std::erase_if(unreached,
                  [&](const std::string& name) { return sum.runs_everything || reached.contains(name); });
    for (auto& [key, chain] : shortest) {
        if (!chain.empty()) {
            chains.push_back(std::move(chain));
        }
    }
}

std::string Overview::doubt_about_shards() const {
    for (const auto& [name, project] : projects) {
        if (project.splits.size() > 1 && !project.runs_everything) {
            return "the shards of " + name +
                   " divided its tests differently; give them all the same baseline and build";
        }
    }
    return {};
}

}  // namespace testtrace
