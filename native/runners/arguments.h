// The command line of a Microsoft.Testing.Platform application.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"
#include "support/quoting.h"

namespace testtrace {

/// Splits as .NET does when it starts a process: quotes group, and backslashes escape only a quote.
std::vector<std::string> split_command_line(std::string_view line);

/// The options that the user gave, wherever they wrote them. The platform rejects an option that is given
/// twice, so ours must be merged into theirs.
class Arguments {
public:
    /// Expands response files, and reads the options of the application's testconfig.json. `folder` is where
    /// the application runs. Throws Error if one of those files cannot be read.
    Arguments(std::span<const std::string> words, const Path& assembly, const Path& folder);

    /// The first value of `--option`, which is empty if it has none.
    [[nodiscard]] std::optional<std::string> find(std::string_view option) const;
    /// All its values.
    [[nodiscard]] std::vector<std::string> values(std::string_view option) const;
    [[nodiscard]] bool has_option_starting(std::string_view prefix) const;

    /// Whether testconfig.json has the option. One on the command line would replace it.
    [[nodiscard]] bool is_configured(std::string_view option) const { return configured_.contains(option); }

    /// Removes `--option` and its values from the command line.
    void remove(std::string_view option);
    void set(std::string_view option, std::string_view value);
    void add_response_file(const Path& file);

    [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

private:
    std::vector<std::string> words_;
    std::map<std::string, std::string, std::less<>> configured_;
};

}  // namespace testtrace
