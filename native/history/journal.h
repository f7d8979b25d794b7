// The record of one run. docs/formats.md describes its lines.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "supervise/module.h"
#include "support/hash.h"
#include "support/log_file.h"

namespace testtrace {

struct RunHeader {
    std::int64_t time = 0;
    Hash builds = 0;
    Hash arguments = 0;
    std::string filter;
};

/// By test method, the changes that it can reach.
using ReachedChanges = std::unordered_map<std::string, std::vector<std::string>>;
inline constexpr std::string_view every_test = "*";

struct PastTest {
    std::string method;
    Result result;
};

struct PastModule {
    ReachedChanges changes;
    std::unordered_map<std::string, PastTest> tests;
    Seconds longest_pause{};
};

struct PastRun {
    Path file;
    RunHeader header;
    std::map<std::string, PastModule, std::less<>> modules;
    std::optional<Seconds> duration;  ///< Set if it came to its end.
    std::size_t problems = 0;
};

/// Nothing for a file that is gone, or in another format. Damaged lines are skipped.
std::optional<PastRun> read_run(const Path& file);

class Journal {
public:
    /// Opens a file to add to, and keeps other journals from it. Throws Error if one has it already.
    explicit Journal(const Path& file);

    void begin(const RunHeader& header);
    void add_changes(const std::string& module, const ReachedChanges& changes);
    void add_result(const std::string& module, const Entry& entry);
    void add_pause(const std::string& module, Seconds pause);
    void end(Seconds duration, std::size_t problems);

    [[nodiscard]] const Path& file() const { return path_; }
    /// Whether all was written. A full disk must not end the run.
    [[nodiscard]] bool is_whole() const { return is_whole_; }

private:
    void write(std::initializer_list<std::string_view> fields);

    Path path_;
    LogFile file_;
    bool is_whole_ = true;
};

}  // namespace testtrace
