#include "projects/facts_cache.h"

#include "evaluator_sources.h"
#include "support/cache_folder.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/file_bytes.h"
#include "support/process.h"
#include "support/text.h"

namespace testtrace {
namespace {

Hash hash_list(Hash hash, std::span<const std::string> texts) {
    for (const auto& text : texts) {
        hash = hash_all(hash, text);
    }
    return hash;
}

std::string installed_sdks() {
    try {
        return run_process({"dotnet", "--list-sdks"}).output;
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace

FactsCache::FactsCache(std::span<const std::string> repository_files, std::span<const std::string> properties)
    : question_(hash_list(0, properties)),
      surroundings_(hash_list(hash_all(0, evaluator_task, installed_sdks()), repository_files)) {}

std::optional<Facts> FactsCache::find(const ProjectInputs& project) {
    try {
        const auto entry = read_file(entry_of(project));
        const auto end = entry.rfind('\0') + 1;
        Facts facts(entry.substr(0, end));
        return entry.substr(end) == stamp(project, facts) ? std::optional(std::move(facts)) : std::nullopt;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void FactsCache::store(const ProjectInputs& project, const Facts& facts) {
    try {
        if (facts.get("error").empty()) {
            replace_file(entry_of(project), facts.bytes() + stamp(project, facts));
        }
    } catch (const std::exception&) {
        return;
    }
}

Path FactsCache::entry_of(const ProjectInputs& project) const {
    return cache_folder() / "projects" / std::to_string(hash_all(question_, project.file));
}

/// It covers the facts too, so a damaged entry is a miss.
std::string FactsCache::stamp(const ProjectInputs& project, const Facts& facts) {
    auto files = facts.all("import");
    files.insert(files.end(), project.imports.begin(), project.imports.end());
    files.insert(files.end(), project.consulted.begin(), project.consulted.end());
    files.push_back(to_text(find_above(to_path(project.file).parent_path(), "global.json")));
    auto hash = hash_all(surroundings_, facts.bytes());
    for (const auto& file : std::set(files.begin(), files.end())) {
        hash = hash_all(hash, file, content_of(file));
    }
    return std::to_string(hash);
}

Hash FactsCache::content_of(const std::string& file) {
    const auto [entry, is_new] = contents_.try_emplace(file);
    if (std::error_code unknown; is_new && is_regular_file(to_path(file), unknown)) {
        const auto content = read_file(to_path(file));
        entry->second = hash_of(content);
        const auto text = lower_case(content);
        for (const auto& setting : environment_variables()) {
            const auto use = "$(" + lower_case(setting.substr(0, setting.find('=')));
            if (contains(text, use + ")") || contains(text, use + ".")) {
                entry->second ^= hash_of(setting);
            }
        }
    }
    return entry->second;
}

}  // namespace testtrace
