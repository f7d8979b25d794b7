#include "projects/mentions.h"

#include <array>

#include "build/tree.h"
#include "projects/xml_file.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// Gathers the words of attributes and texts.
class WordCollector : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& node) override {
        const auto element = node.type() == pugi::node_element ? node : node.parent();
        if (!is_harmless(element.name()) && !is_harmless(element.parent().name())) {
            add(node.value());
            for (const auto attribute : node.attributes()) {
                if (!is_one_of(attribute.name(), {"Remove", "Exclude", "Condition"})) {
                    add(attribute.value());
                }
            }
        }
        return true;
    }

    [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }

private:
    static bool is_harmless(std::string_view element) {
        return matches_any(
            {"Compile", "None", "Content", "Package*", "*Excludes*", "*Description", "TestTrace*"}, element);
    }

    /// What follows a property is a word of its own, and so stands for a path with any start.
    void add(std::string_view text) {
        for (const auto part : split(text, ";)\"'")) {
            words_.push_back(part);
            if (const auto words = split(part, " \t\n="); words.size() > 1) {
                words_.insert(words_.end(), words.begin(), words.end());
            }
        }
    }

    std::vector<std::string_view> words_;
};

/// `..\docs\**\*.md` becomes `*docs/*.md`, where a star also stands for slashes.
std::string as_wildcard(std::string_view word) {
    std::string text(word);
    std::ranges::replace(text, '\\', '/');
    std::string wildcard = "*";
    for (const auto part : split(text, "/")) {
        if (part == "..") {
            wildcard.resize(1);
        } else if (part != ".") {
            wildcard.append(wildcard.ends_with('*') ? "" : "/").append(part);
        }
    }
    return wildcard;
}

}  // namespace

BuildMentions::BuildMentions(const Path& root) {
    constexpr std::array<std::string_view, 4> skipped{"bin", "obj", "node_modules", ".git"};
    for (const auto& path : list_files(root, skipped)) {
        if (!matches_any({"*.*proj", "*.projitems", "*.props", "*.targets", "*.resx"}, file_name(path))) {
            continue;
        }
        // What is not well formed is no part of a build that succeeded.
        pugi::xml_document document;
        document.load_file((root / to_path(path)).c_str());
        WordCollector collector;
        document.traverse(collector);
        for (const auto word : collector.words()) {
            if (word.find_first_of("./\\") != std::string_view::npos || contains(word, "**")) {
                const auto wildcard = as_wildcard(word);
                if (wildcard != "*") {
                    mentions_.push_back({wildcard, path});
                }
            }
        }
    }
}

std::string BuildMentions::find(const Path& file) const {
    const auto path = to_text(file);
    const auto found = std::ranges::find_if(
        mentions_, [&](const Mention& one) { return matches_wildcard(one.wildcard, path); });
    return found == mentions_.end() ? "" : found->origin;
}

}  // namespace testtrace
