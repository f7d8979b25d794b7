#include "report/affected_text.h"

#include <fmt/format.h>

#include "report/summary.h"

#include <algorithm>
#include <array>
#include <span>

#include "report/explanation.h"

namespace testtrace {
namespace {

std::string path_of(const Affected& affected, const AffectedProject& project) {
    return to_text(project.file.lexically_proximate(affected.root));
}

/// `a, b, c and 4 more`
std::string some_of(std::span<const std::string> names) {
    constexpr std::size_t most = 3;
    const auto shown = fmt::format("{}", fmt::join(names.first(std::min(most, names.size())), ", "));
    return names.size() <= most ? shown : fmt::format("{} and {} more", shown, names.size() - most);
}

std::string table(std::string_view title, const Affected& affected,
                  std::span<const AffectedProject> projects) {
    if (projects.empty()) {
        return {};
    }
    std::vector<std::array<std::string, 3>> rows{{"Name", "Path", "Reason"}};
    std::size_t name_width = rows[0][0].size();
    std::size_t path_width = rows[0][1].size();
    for (const auto& project : projects) {
        rows.push_back({to_text(project.file.stem()), path_of(affected, project), reason_of(project)});
        name_width = std::max(name_width, rows.back()[0].size());
        path_width = std::max(path_width, rows.back()[1].size());
    }
    auto text = fmt::format("\n{}\n", title);
    for (const auto& [name, path, reason] : rows) {
        text +=
            printable(fmt::format("  {:{}}  {:{}}  {}", name, name_width, path, path_width, reason)) + "\n";
    }
    return text;
}

}  // namespace

std::string reason_of(const AffectedProject& project) {
    switch (project.cause) {
    case Cause::File:
        return project.subject + " changed";
    case Cause::Package:
        return "the version of " + project.subject + " changed";
    case Cause::Assumed:
        return "assumed to have changed";
    case Cause::NotEvaluated:
        return "cannot be evaluated: " + project.subject;
    case Cause::Reference:
        return "references " + project.subject;
    case Cause::Pinned:
        break;
    }
    return "has tests that always run, or an input outside the repository";
}

std::string affected_summary(const Affected& affected) {
    const auto files = affected.changed_files.size();
    return fmt::format("{} of {} affected{}", affected.projects.size(),
                       counted(affected.project_count, "project"),
                       files == 0 ? "" : ", " + counted(files, "file") + " changed");
}

std::vector<Notice> affected_notices(const Affected& affected) {
    std::vector<Notice> notices;
    for (const auto& project : affected.projects) {
        if (project.cause == Cause::NotEvaluated) {
            notices.push_back(
                {Code::ProjectNotEvaluated,
                 path_of(affected, project) + " counts as affected, because it " + reason_of(project)});
        }
    }
    if (!affected.unowned_files.empty()) {
        notices.push_back(
            {Code::FileNotOwned, "changed, but used by no project: " + some_of(affected.unowned_files)});
    }
    std::vector<std::string> outside;
    std::ranges::transform(affected.outside, std::back_inserter(outside),
                           [&](const auto& project) { return path_of(affected, project); });
    if (!outside.empty()) {
        notices.push_back(
            {Code::ProjectOutside, "changed, but not among the chosen projects: " + some_of(outside)});
    }
    return notices;
}

std::string affected_tables(const Affected& affected) {
    std::vector<AffectedProject> changed;
    std::vector<AffectedProject> others;
    std::ranges::partition_copy(affected.projects, std::back_inserter(changed), std::back_inserter(others),
                                &AffectedProject::is_changed);
    auto text = affected_summary(affected) + "\n" + table("Changed projects", affected, changed) +
                table("Affected projects", affected, others) +
                table("Excluded projects", affected, affected.excluded) +
                table("Changed projects outside the filter", affected, affected.outside);
    text += affected.unowned_files.empty() ? "" : "\nChanged files that no project uses\n";
    for (const auto& path : affected.unowned_files) {
        text += "  " + printable(path) + "\n";
    }
    return text;
}

}  // namespace testtrace
