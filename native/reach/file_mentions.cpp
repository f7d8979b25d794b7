#include "reach/file_mentions.h"

#include "build/tree.h"
#include "support/text.h"

namespace testtrace {
namespace {

std::string_view extension_of(std::string_view path) {
    return file_name(path).substr(stem_of(path).size());
}

}  // namespace

void FileMentions::add_document(std::string_view path) {
    for (const auto word : {stem_of(path), extension_of(path), file_name(folder_of(path))}) {
        if (!word.empty()) {
            words_.insert(lower_case(word));
        }
    }
    if (const auto extension = extension_of(path); !extension.empty()) {
        document_extensions_.insert(to_path(extension).u16string());
    }
}

void FileMentions::add_source(std::string_view path) {
    sources_.emplace(file_name(path));
    source_extensions_.emplace(extension_of(path));
}

bool FileMentions::is_worth_reading(const Literal& text) const {
    return !words_.empty() ||
           std::ranges::any_of(source_extensions_, [&](const auto& one) { return text.ends_with(one); });
}

bool FileMentions::may_name_document(std::string_view text) const {
    const auto folded = lower_case(text);
    return std::ranges::any_of(words_, [&](const auto& word) { return contains(folded, word); });
}

bool FileMentions::may_name_source(std::string_view text) const {
    // An absolute path is that of [CallerFilePath], by which code finds the files beside it.
    if (matches_any({"/*", "?:*"}, text) ||
        std::ranges::none_of(source_extensions_, [&](const auto& one) { return text.ends_with(one); })) {
        return false;
    }
    const auto pattern = std::string("*").append(text.substr(text.find_last_of("/\\}") + 1));
    return std::ranges::any_of(sources_, [&](const auto& name) { return matches_wildcard(pattern, name); });
}

bool FileMentions::knows_documents(const Assembly& library) const {
    return std::ranges::any_of(document_extensions_, [&](const auto& one) {
        return contains(library.bytes(), {reinterpret_cast<const char*>(one.data()), 2 * one.size()});
    });
}

}  // namespace testtrace
