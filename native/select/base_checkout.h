#pragma once

#include "projects/git.h"
#include "select/since.h"

namespace testtrace {

/// The scratch checkout of one repository, locked for the life of this object. It lies in the user's cache
/// folder: inside the repository, today's Directory.Build.props would take part in the earlier build.
class BaseCheckout {
public:
    explicit BaseCheckout(const Git& git);

    static bool exists_for(const Path& root);

    /// Builds the solution or else `project` as it was at `commit`, and adds its tests to `baseline`.
    /// What has been built in this checkout, or failed to, is not built again. Throws CodedError if
    /// it does not build.
    void snapshot(const std::string& commit, const Path& project, const Since& since,
                  const Path& baseline) const;

    void remove() const;

private:
    /// Where a file of the repository lies in this checkout. Any other stays where it is.
    [[nodiscard]] Path counterpart(const Path& file) const;

    const Git& git_;
    Path folder_;
    Path tree_;
    FolderLock lock_;
};

}  // namespace testtrace
