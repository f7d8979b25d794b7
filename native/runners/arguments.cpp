#include "runners/arguments.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/error.h"
#include "support/file_bytes.h"
#include "support/text.h"

namespace testtrace {
namespace {

enum class Backslashes : std::uint8_t { Escape, AreText };

std::vector<std::string> split_words(std::string_view line, Backslashes backslashes) {
    std::vector<std::string> words;
    bool in_word = false;
    bool quoted = false;
    std::size_t run = 0;  // Of backslashes, just before this character.
    for (const char c : line) {
        if (!quoted && (c == ' ' || c == '\t' || c == '\r' || c == '\n')) {
            in_word = false;
        } else {
            auto& word = std::exchange(in_word, true) ? words.back() : words.emplace_back();
            if (c != '"') {
                word += c;
            } else if (run % 2 == 1) {
                word.replace(word.size() - run / 2 - 1, std::string::npos, "\"");
            } else {
                word.resize(word.size() - run / 2);
                quoted = !quoted;
            }
        }
        run = c == '\\' && backslashes == Backslashes::Escape ? run + 1 : 0;
    }
    return words;
}

void expand(const std::string& word, const Path& folder, int depth, std::vector<std::string>& words) {
    if (!word.starts_with('@')) {
        words.push_back(word);
        return;
    }
    const Path path = folder / to_path(word.substr(1));
    if (constexpr int deepest = 16; depth > deepest) {
        throw Error(to_text(path), "the response file includes itself");
    }
    const auto file = read_file(path);
    if (contains(file, std::string_view("\0", 1))) {
        throw Error(to_text(path), "the response file is not UTF-8");
    }
    for (const auto line : lines_of(file)) {
        if (!line.starts_with('#')) {
            for (const auto& inner : split_words(line, Backslashes::AreText)) {
                expand(inner, folder, depth + 1, words);
            }
        }
    }
}

/// `name` for `--name`, `-Name:value` and `--name=value`. Empty for a word that is a value.
std::string option_name(std::string_view word) {
    const auto dashes = word.find_first_not_of('-');
    if (dashes != 1 && dashes != 2) {
        return "";
    }
    return lower_case(word.substr(dashes, word.find_first_of(":=") - dashes));
}

/// The platform drops quotes that reach it around a value.
std::string unquoted(std::string_view text) {
    const auto value = trim(text);
    if (value.size() < 2 || value.front() != value.back()) {
        return std::string(value);
    }
    if (value.front() == '"') {
        return split_words(value, Backslashes::Escape).front();
    }
    return std::string(value.front() == '\'' ? value.substr(1, value.size() - 2) : value);
}

std::map<std::string, std::string, std::less<>> configured_options(const Path& path) {
    std::map<std::string, std::string, std::less<>> options;
    const auto file = read_file(path);
    if (!contains(lower_case(file), "commandlineoptions")) {
        return options;
    }
    const auto document = nlohmann::json::parse(file, nullptr, false, true);
    if (!document.is_object()) {
        throw Error(to_text(path), "is not plain JSON");
    }
    for (const auto& [section, settings] : document.items()) {
        if (lower_case(section) != "commandlineoptions") {
            continue;
        }
        for (const auto& [name, values] : settings.items()) {
            const auto& value = values.is_array() && !values.empty() ? values.front() : values;
            options[lower_case(name)] = value.is_string() ? value.get<std::string>() : value.dump();
        }
    }
    return options;
}

}  // namespace

std::vector<std::string> split_command_line(std::string_view line) {
    return split_words(line, Backslashes::Escape);
}

Arguments::Arguments(std::span<const std::string> words, const Path& assembly, const Path& folder) {
    for (const auto& word : words) {
        expand(word, folder, 0, words_);
    }
    const auto named = find("config-file");
    const Path config =
        named ? folder / to_path(*named) : Path(assembly).replace_extension(".testconfig.json");
    if (named || exists(config)) {
        configured_ = configured_options(config);
    }
}

std::optional<std::string> Arguments::find(std::string_view option) const {
    const auto word = std::ranges::find(words_, option, option_name);
    if (word == words_.end()) {
        const auto entry = configured_.find(option);
        return entry == configured_.end() ? std::nullopt : std::optional(entry->second);
    }
    if (const auto delimiter = word->find_first_of(":="); delimiter != std::string::npos) {
        return unquoted(word->substr(delimiter + 1));
    }
    const auto next = std::next(word);
    return next != words_.end() && option_name(*next).empty() ? unquoted(*next) : "";
}

std::vector<std::string> Arguments::values(std::string_view option) const {
    std::vector<std::string> found;
    bool is_wanted = false;
    for (const auto& word : words_) {
        const auto name = option_name(word);
        is_wanted = name.empty() ? is_wanted : name == option;
        const auto delimiter = word.find_first_of(":=");
        if (is_wanted && (name.empty() || delimiter != std::string::npos)) {
            found.push_back(unquoted(name.empty() ? word : word.substr(delimiter + 1)));
        }
    }
    return found;
}

bool Arguments::has_option_starting(std::string_view prefix) const {
    const auto matches = [prefix](std::string_view name) { return name.starts_with(prefix); };
    return std::ranges::any_of(words_, matches, option_name) ||
           std::ranges::any_of(configured_, [&](const auto& entry) { return matches(entry.first); });
}

void Arguments::remove(std::string_view option) {
    std::vector<std::string> kept;
    bool removing = false;
    for (auto& word : words_) {
        if (const auto name = option_name(word); !name.empty()) {
            removing = name == option;
        }
        if (!removing) {
            kept.push_back(std::move(word));
        }
    }
    words_ = std::move(kept);
}

void Arguments::set(std::string_view option, std::string_view value) {
    remove(option);
    words_.push_back(std::string("--").append(option));
    words_.emplace_back(value);
}

void Arguments::add_response_file(const Path& file) {
    words_.push_back("@" + to_text(file));
}

}  // namespace testtrace
