#include "supervise/dotnet_arguments.h"

#include <cstdlib>

#include "support/error.h"
#include "support/text.h"

namespace testtrace {
namespace {

Path absolute_path(const std::string& text) {
    return std::filesystem::absolute(to_path(text)).lexically_normal();
}

class Parser {
public:
    explicit Parser(std::span<const std::string> words) : rest_(words) {}

    DotnetArguments parse() {
        while (!rest_.empty()) {
            word_ = next();
            if (word_ == "--") {
                parsed_.trailing.assign(rest_.begin(), rest_.end());
                break;
            }
            if (!read_build_option() && !read_process_option() && !read_report_option()) {
                parsed_.unknown.push_back(word_);
            }
        }
        return std::move(parsed_);
    }

private:
    using Names = std::initializer_list<std::string_view>;

    const std::string& next() { return std::exchange(rest_, rest_.subspan(1)).front(); }

    [[nodiscard]] std::string name() const { return word_.substr(0, word_.find_first_of(":=")); }
    [[nodiscard]] bool is(Names names) const { return matches_any(names, name()); }
    [[nodiscard]] std::string attached() const {
        return word_.substr(std::min(name().size() + 1, word_.size()));
    }

    std::string value() {
        if (name() != word_) {
            return attached();
        }
        if (rest_.empty()) {
            throw UsageError(word_ + " needs a value");
        }
        return next();
    }

    /// Passes the option on to the build, and returns its value.
    std::string forwarded() {
        auto text = value();
        parsed_.for_build.push_back(name() + ":" + text);
        return text;
    }

    void add_properties(const std::string& list) {
        for (const auto assignment : split(list, contains(list, "\"") ? "" : ";,")) {
            const auto equals = assignment.find('=');
            if (equals == std::string_view::npos) {
                throw UsageError(word_ + " takes NAME=VALUE, not " + std::string(assignment));
            }
            std::string text(assignment.substr(equals + 1));
            std::erase(text, '"');
            if (matches_wildcard("Configuration", assignment.substr(0, equals))) {
                parsed_.configuration = text;
            } else {
                parsed_.properties.emplace_back(assignment.substr(0, equals), text);
            }
        }
    }

    bool read_build_option() {
        if (is({"--project", "--solution"})) {
            parsed_.target = value();
        } else if (is({"-c", "--configuration"})) {
            parsed_.configuration = value();
        } else if (is({"-f", "--framework"})) {
            parsed_.framework = value();
        } else if (is({"--no-build"})) {
            parsed_.no_build = true;
        } else if (is({"-p", "/p", "-property", "/property", "--property"})) {
            add_properties(forwarded());
        } else if (is({"-r", "--runtime"})) {
            parsed_.properties.emplace_back("RuntimeIdentifier", forwarded());
        } else if (is({"-o", "--artifacts-path"})) {
            const auto* property = is({"-o"}) ? "OutputPath" : "ArtifactsPath";
            parsed_.properties.emplace_back(property, to_text(absolute_path(forwarded())));
        } else if (is({"-v", "--verbosity", "--source"})) {
            forwarded();
        } else if (is({"-m", "/m", "-maxcpucount"})) {
            parsed_.most_modules = std::strtoul(attached().c_str(), nullptr, 10);
            parsed_.for_build.push_back(word_);
        } else if (is({"--no-restore", "--no-dependencies", "--nologo", "--disable-build-servers", "--tl",
                       "?tl", "?bl", "?nr", "?nodereuse", "?clp", "?warnaserror"})) {
            parsed_.for_build.push_back(word_);
        } else if (is({"-a", "--arch", "--os"})) {
            throw UsageError(name() + " is not supported; name the platform with --runtime");
        } else {
            return false;
        }
        return true;
    }

    bool read_process_option() {
        if (is({"--filter"})) {
            parsed_.filter = value();
        } else if (is({"-s", "--settings"})) {
            parsed_.settings = absolute_path(value());
        } else if (is({"-e", "--environment"})) {
            const auto variable = value();
            parsed_.environment.push_back(contains(variable, "=") ? variable : variable + "=");
        } else if (is({"--test-adapter-path"})) {
            parsed_.adapter_folders.push_back(absolute_path(value()));
        } else if (is({"--max-parallel-test-modules"})) {
            parsed_.most_modules = std::strtoul(value().c_str(), nullptr, 10);
        } else if (is({"-t", "--list-tests"})) {
            throw UsageError(name() + " is not supported; use `testtrace list`");
        } else if (is({"--collect", "--minimum-expected-tests", "--retry-failed-tests", "--test-modules"})) {
            throw UsageError(name() + " is not supported under the supervisor; use `dotnet test` for it");
        } else {
            return false;
        }
        return true;
    }

    void read_logger(const std::string& logger) {
        const auto parts = split(logger, ";");
        if (parts.empty() || !matches_wildcard("trx", parts.front())) {
            parsed_.ignored.push_back("--logger " + logger);
        } else if (matches_wildcard("LogFileName=*", parts.back())) {
            parsed_.trx_name = to_path(parts.back().substr(parts.back().find('=') + 1));
        }
    }

    bool read_report_option() {
        if (is({"--results-directory"})) {
            parsed_.results_folder = absolute_path(value());
        } else if (is({"-l", "--logger"})) {
            read_logger(value());
        } else if (is({"--report-trx-filename"})) {
            parsed_.trx_name = to_path(value());
        } else if (is({"--blame*-type", "--blame-hang-timeout", "--ignore-exit-code", "-d", "--diag"})) {
            parsed_.ignored.push_back(name() + " " + value());
        } else if (is({"--blame*", "--hangdump", "--crashdump"})) {
            parsed_.ignored.push_back(word_);
        } else {
            return is({"--report-trx"});
        }
        return true;
    }

    std::span<const std::string> rest_;
    std::string word_;
    DotnetArguments parsed_;
};

}  // namespace

std::vector<std::string> DotnetArguments::filters() const {
    std::vector<std::string> words;
    if (!filter.empty()) {
        words = {"--filter", filter};
    }
    for (const auto* list : {&unknown, &trailing}) {
        bool in_filter = false;
        for (const auto& word : *list) {
            in_filter = word.starts_with("--") ? contains(word, "filter") : in_filter;
            if (in_filter || word.starts_with("NUnit.Where")) {
                words.push_back(word);
            }
        }
    }
    return words;
}

DotnetArguments parse_dotnet_arguments(std::span<const std::string> words) {
    return Parser(words).parse();
}

}  // namespace testtrace
