#include "build/repository.h"

#include <array>

#include "support/error.h"
#include "support/process.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 7> build_folders{".testtrace", "bin", "obj",  "node_modules",
                                                        ".git",       ".vs", ".idea"};

/// Nothing if git is absent or will not read this folder.
std::optional<std::vector<std::string>> list_with_git(const Path& root) {
    ProcessResult listing;
    try {
        listing =
            run_process({"git", "-C", to_text(root), "ls-files", "-z", "--cached", "--others",
                         "--exclude-standard", "--exclude=bin/", "--exclude=obj/", "--exclude=.testtrace/"});
    } catch (const Error&) {
        return std::nullopt;
    }
    if (listing.status != 0) {
        return std::nullopt;
    }
    std::vector<std::string> paths;
    for (std::size_t start = 0; start < listing.output.size(); start += paths.back().size() + 1) {
        paths.emplace_back(listing.output.c_str() + start);
    }
    return paths;
}

std::vector<std::string> list_repository(const Path& root) {
    auto listed = fs::exists(root / ".git") ? list_with_git(root) : std::nullopt;
    if (!listed) {
        return list_files(root, build_folders);
    }
    // Git lists a submodule, and a repository that merely lies inside, as one entry.
    const bool has_submodules = fs::exists(root / ".gitmodules");
    std::vector<std::string> paths;
    for (auto& path : *listed) {
        if (!(has_submodules || path.ends_with('/')) || !fs::exists(root / to_path(path) / ".git") ||
            fs::is_symlink(root / to_path(path))) {
            paths.push_back(std::move(path));
            continue;
        }
        for (const auto& inner : list_repository(root / to_path(path))) {
            paths.push_back(to_text(to_path(path) / to_path(inner)));
        }
    }
    std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

std::string as_prefix(std::string_view folder) {
    return folder.empty() ? "" : std::string(folder) + "/";
}

bool is_about_the_project(std::string_view path) {
    return path.starts_with(".github/") ||
           matches_any({"readme*", "changelog*", "changes.*", "release*notes*", "licen?e*", "contributing*",
                        ".editorconfig", ".gitignore", ".gitattributes", "*.*proj", "*.props", "*.targets",
                        "*.sln", "*.slnx", "*.slnf", "packages.lock.json"},
                       file_name(path));
}

}  // namespace

bool is_snapshot(std::string_view path) {
    return matches_any({"*.verified.*", "*.approved.*", "*.expected.*", "*.snap"}, file_name(path));
}

Path work_tree_around(const Path& folder) {
    auto place = fs::weakly_canonical(fs::absolute(folder));
    for (; !fs::exists(place / ".git"); place = place.parent_path()) {
        if (!place.has_relative_path()) {
            return {};
        }
    }
    return place;
}

Path repository_root(const BuildLocation& build) {
    const auto root = work_tree_around(build.home());
    return root.empty() ? build.fallback_root : root;
}

std::optional<Repository> Repositories::read(const BuildLocation& build) {
    Repository repository{repository_root(build)};
    const auto& root = repository.root;
    if (root.empty()) {
        return std::nullopt;
    }
    auto places = build.not_inputs;
    places.push_back(build.output);
    const Exclusions excluded(root, places);
    std::ranges::copy_if(files_.get(root, [&] { return hash_files(root, list_repository(root)); }),
                         std::back_inserter(repository.files),
                         [&](const auto& file) { return !excluded.has(file.path); });
    return repository;
}

std::vector<HashedFile> read_declared_inputs(const BuildLocation& build) {
    const auto root = repository_root(build);
    std::vector<HashedFile> inputs;
    for (const auto& input : build.inputs) {
        const bool is_folder = fs::is_directory(input.path);
        const auto folder = is_folder ? input.path : input.path.parent_path();
        auto paths = is_folder ? list_files(folder) : std::vector{to_text(input.path.filename())};
        const Exclusions excluded(folder, build.not_inputs);
        std::erase_if(paths, [&](const auto& path) { return excluded.has(path); });
        Hash hash = 1;
        for (const auto& file : hash_files(folder, std::move(paths))) {
            const bool known = hash != unknown_content && file.hash != unknown_content;
            hash = known ? hash_all(hash, file.path, file.hash) : unknown_content;
        }
        inputs.push_back({to_text(fs::proximate(input.path, root.empty() ? build.output : root)), hash});
    }
    return inputs;
}

Audiences::Audiences(const BuildLocation& build, const Repository& repository,
                     std::vector<std::string> own_names) {
    const auto relative = [&](const Path& path) { return to_text(fs::proximate(path, repository.root)); };
    if (!build.project.empty()) {
        test_folder_ = as_prefix(folder_of(relative(build.project)));
        own_names.push_back(to_text(build.project.stem()));
    }
    for (const auto& file : repository.files) {
        if (matches_any({"*.csproj", "*.fsproj", "*.vbproj"}, file.path)) {
            const bool in_build = std::ranges::find(own_names, stem_of(file.path)) != own_names.end();
            projects_.push_back({as_prefix(folder_of(file.path)), in_build});
        }
    }
    if (build.compiled_sources && test_folder_) {
        compiled_.emplace();
        for (const auto& source : *build.compiled_sources) {
            const auto inner = source.lexically_normal().lexically_relative(build.project.parent_path());
            compiled_->push_back(*test_folder_ + to_text(inner));
        }
    }
}

Audience Audiences::of(std::string_view path) const {
    const bool beside_tests = test_folder_ && path.starts_with(*test_folder_);
    if (matches_wildcard("*.runsettings", path)) {
        return Audience::Runner;
    }
    if (is_snapshot(path) || matches_any({"wwwroot/*", "*/wwwroot/*"}, path)) {
        return Audience::FileReaders;
    }
    if (matches_any({"*.cs", "*.fs", "*.fsi", "*.vb", "*.razor", "*.resx"}, path)) {
        return of_source(path, beside_tests);
    }
    const bool is_prose = !beside_tests && matches_any({"*.md", "*.rst", "*.adoc"}, path);
    return is_prose || is_about_the_project(path) ? Audience::ThoseWhoAsk : Audience::FileReaders;
}

Audience Audiences::of_source(std::string_view path, bool beside_tests) const {
    const Project* nearest = nullptr;
    for (const auto& project : projects_) {
        // Of two projects in one folder, the one that is not in the build has the wider audience.
        const auto rank = [](const Project& one) { return std::pair(one.folder.size(), !one.in_build); };
        if (path.starts_with(project.folder) && (nearest == nullptr || rank(project) > rank(*nearest))) {
            nearest = &project;
        }
    }
    if (nearest == nullptr) {
        return Audience::ThoseWhoAsk;
    }
    const bool is_data = beside_tests && nearest->folder == test_folder_ && compiled_ &&
                         matches_any({"*.cs", "*.fs", "*.vb"}, path) &&
                         std::ranges::find(*compiled_, path) == compiled_->end();
    if (is_data) {
        // That includes a deleted source file, which cannot be told from deleted data.
        return Audience::FileReaders;
    }
    return nearest->in_build ? Audience::Compiler : Audience::OtherPrograms;
}

}  // namespace testtrace
