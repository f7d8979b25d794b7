#include "projects/changes.h"

#include <future>

#include "support/error.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr std::string_view link_mode = "120000";
constexpr std::string_view submodule_mode = "160000";

/// What `-z` prints. Names may start and end with spaces.
std::vector<std::string> records(std::string_view text) {
    std::vector<std::string> all;
    for (auto end = text.find('\0'); end != std::string_view::npos; end = text.find('\0')) {
        all.emplace_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    return all;
}

}  // namespace

Uncommitted parse_uncommitted(std::string_view option, std::string_view text) {
    const auto word = lower_case(text);
    if (!is_one_of(word, {"", "all", "staged", "none"})) {
        throw UsageError(std::string(option) + " is one of all, staged, none, not '" + std::string(text) +
                         "'");
    }
    return word == "none" ? Uncommitted::None : word == "staged" ? Uncommitted::Staged : Uncommitted::All;
}

Listing list_repository(const Git& git) {
    auto untracked = std::async(std::launch::async, [&] {
        return git.ask({"ls-files", "-z", "--others", "--exclude-standard"});
    });
    Listing listing;
    // Each is `mode object stage<tab>path`.
    for (const auto& entry : records(git.ask({"ls-files", "-z", "--stage", "--recurse-submodules"}))) {
        const auto& path = listing.files.emplace_back(entry.substr(entry.find('\t') + 1));
        if (entry.starts_with(link_mode)) {
            listing.links.push_back(path);
        }
    }
    listing.untracked = records(untracked.get());
    listing.files.insert(listing.files.end(), listing.untracked.begin(), listing.untracked.end());
    return listing;
}

Changes::Changes(const Git& git, const ChangeRange& range, const Listing& listing)
    : git_(git),
      uncommitted_(range.uncommitted),
      base_(range.from_merge_base ? git.merge_base(range.ref) : git.commit(range.ref)) {
    std::vector<std::string> diff{
        "diff", "--raw", "-z", "--no-renames", "--no-relative", "--ignore-submodules=none", base_};
    if (uncommitted_ != Uncommitted::All) {
        diff.emplace_back(uncommitted_ == Uncommitted::Staged ? "--cached" : "HEAD");
    }
    diff.emplace_back("--");
    // Pairs of `:mode mode object object status` and a path.
    const auto entries = records(git.ask(diff));
    for (std::size_t i = 0; i + 1 < entries.size(); i += 2) {
        const auto modes = std::string_view(entries[i]).substr(0, 2 * (1 + link_mode.size()));
        paths_.push_back({entries[i + 1], contains(modes, link_mode) || contains(modes, submodule_mode)});
    }
    if (uncommitted_ == Uncommitted::All) {
        for (const auto& path : listing.untracked) {
            // A repository inside this one is listed as its folder.
            const bool is_nested = path.ends_with('/');
            paths_.push_back({path.substr(0, path.size() - (is_nested ? 1 : 0)),
                              is_nested || is_directory(git.root() / to_path(path))});
        }
    }
    std::ranges::sort(paths_, {}, &ChangedPath::path);
    paths_.erase(std::ranges::unique(paths_, {}, &ChangedPath::path).begin(), paths_.end());
}

std::optional<std::string> Changes::before(const std::string& path) const {
    return stored(base_ + ":" + path);
}

std::optional<std::string> Changes::after(const std::string& path) const {
    if (uncommitted_ != Uncommitted::All) {
        return stored((uncommitted_ == Uncommitted::Staged ? ":0:" : "HEAD:") + path);
    }
    const auto file = git_.root() / to_path(path);
    return is_regular_file(file) ? std::optional<std::string>(read_file(file)) : std::nullopt;
}

std::optional<std::string> Changes::stored(const std::string& name) const {
    try {
        return git_.ask({"cat-file", "blob", name});
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace testtrace
