// Every test project of every run needs the hash of each file in the repository, and few of those
// change. So the hashes are kept in the user's cache folder under the files' stamps, much as git keeps
// them in its index. The file is a checksum and then sorted pairs of stamp and hash, all u64. A damaged
// one counts as empty.
#pragma once

#include <vector>

#include "support/file_stamp.h"

namespace testtrace {

class HashCache {
public:
    struct Entry {
        Hash stamp = 0;
        Hash content = 0;

        auto operator<=>(const Entry&) const = default;
    };

    /// For the files under one folder.
    explicit HashCache(const Path& root);

    [[nodiscard]] std::optional<Hash> find(Hash stamp) const;

    /// Takes the place of all that was kept. It fails silently, since that only costs time.
    void keep(std::vector<Entry> entries) const;

private:
    Path file_;
    std::vector<Entry> entries_;
};

}  // namespace testtrace
