// One summary of the JSON reports of several projects or shards.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "support/files.h"

namespace testtrace {

struct Overview {
    /// Throws Error for a file that is no report.
    explicit Overview(std::span<const Path> reports);

    struct Project {
        std::size_t selected = 0;
        std::size_t total = 0;
        std::size_t milliseconds = 0;      ///< Of the selected tests.
        std::size_t all_milliseconds = 0;  ///< Zero where no durations were recorded.
        std::string reason;
        bool runs_everything = false;
        std::set<std::string> shards;
        std::set<std::size_t> splits;
    };
    std::map<std::string, Project> projects;
    Project sum;

    std::map<std::string, std::string> changes;  ///< The kind of each.
    std::set<std::string> unreached;
    std::map<std::string, std::set<std::string>> tests_by_reason;
    std::vector<std::vector<std::string>> chains;  ///< The shortest for each reason and class, from the test.

    bool is_shadow = false;
    std::set<std::string> missed;

    /// Why some selected tests may have run in no shard. Empty if there is no such doubt.
    [[nodiscard]] std::string doubt_about_shards() const;
};

std::string overview_text(const Overview& overview);
std::string overview_json(const Overview& overview);
std::string overview_markdown(const Overview& overview);

}  // namespace testtrace
