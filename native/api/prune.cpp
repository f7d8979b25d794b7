#include "api/prune.h"

#include "api/project.h"
#include "projects/paths.h"
#include "report/affected_text.h"
#include "support/text.h"

namespace testtrace {
namespace {

AffectedQuery query_of(const Fields& request) {
    const auto since = request.get("Since");
    const auto from = request.get("From");
    if (!since.empty() && !from.empty()) {
        throw UsageError("set TestTraceSince or TestTraceFrom, not both");
    }
    const auto repository = resolve_path(to_path(request.get("StartupDirectory")), request.get("Repository"));
    AffectedQuery query{
        .folder = repository.empty() ? to_path(request.get("Project")).parent_path() : repository,
        .honour_gitignore = is_on(request, "HonourGitIgnore", true),
        .tests_only = is_on(request, "TestsOnly", false),
        .keep_pinned = true,
        .pin_all_tests = !request.get("AlwaysRun").empty(),
        .range = {since + from, !since.empty(),
                  parse_uncommitted("TestTraceUncommitted", request.get("Uncommitted"))},
        .assumed = request.all("Assumed"),
        .properties = request.all("Property")};
    const auto typed = request.get("AssumeChanges");
    for (const auto name : split(typed, ";")) {
        query.assumed.emplace_back(name);
    }
    if (!is_directory(query.folder)) {
        throw UsageError("TestTraceRepository", "there is no folder " + to_text(query.folder));
    }
    if (request.get("Discovers") != "true") {
        std::ranges::transform(request.all("Reference"), std::back_inserter(query.projects), to_path);
    }
    return query;
}

/// Answers in the order and spelling of the references, so that their items keep their metadata.
Fields keep_affected(const Fields& request, const AffectedQuery& query) {
    const auto affected = find_affected(query);
    std::map<Path, const AffectedProject*> by_place;
    for (const auto& project : affected.projects) {
        by_place.emplace(weakly_canonical(project.file), &project);
    }
    Fields answer;
    const auto defaults = request.all("Default");
    for (const auto& reference : request.all("Reference")) {
        const auto found = by_place.find(weakly_canonical(to_path(reference)));
        const bool is_affected = found != by_place.end();
        // MSBuild is to report a project that is missing.
        if (!is_affected && exists(to_path(reference))) {
            continue;
        }
        answer.add("Project", reference)
            .add("Reason", is_affected ? reason_of(*found->second) : "does not exist");
        for (std::size_t i = 0; i < query.properties.size(); ++i) {
            const auto& name = query.properties[i];
            const bool is_defined = is_affected && found->second->properties.contains(name);
            answer.add("Value", is_defined ? found->second->properties.at(name) : defaults.at(i));
        }
    }
    for (const auto& notice : affected_notices(affected)) {
        answer.add("Line", "TestTrace: " + notice.line());
    }
    return answer.add("Pruned", "true").add("Line", "TestTrace: " + affected_summary(affected));
}

}  // namespace

Fields prune(const Fields& request) {
    try {
        const bool prunes = is_on(request, "Enabled", true) && is_on(request, "Prune", true);
        return prunes ? keep_affected(request, query_of(request)) : Fields();
    } catch (const UsageError&) {
        throw;
    } catch (const std::exception& error) {
        const Notice notice{Code::ChangesUnknown, error.what()};
        return Fields().add("Line", "TestTrace: building all projects, " + notice.line());
    }
}

}  // namespace testtrace
