#pragma once

#include "select/build.h"
#include "select/change_set.h"

namespace testtrace {

/// One run of selection: it gathers the changes, and then chooses the tests.
class Chooser {
public:
    Chooser(Build& build, Selection& selection, const CommonWork& common);

    Build& build() { return build_; }
    ChangeSet& changes() { return changes_; }

    /// Throws CodedError if the build may have tests that were not found.
    void require_all_tests_known() const;

    /// Selects the tests that are not among `earlier`, which is sorted.
    void select_new_tests(const std::vector<Hash>& earlier);

    /// Call this before the changes are gathered.
    void use_recording(const Section& section, std::string_view filter);

    void choose(const SelectOptions& options);

    /// Moves the choices into the selection.
    void finish();

private:
    template <typename Predicate>
    void select_where(const std::string& reason, Predicate applies);
    void select_prerequisites();

    Build& build_;
    Selection& selection_;
    ChangeSet changes_;
    std::vector<TestChoice> choices_;
};

}  // namespace testtrace
