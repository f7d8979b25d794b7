#include "select/since.h"

#include <fmt/format.h>

#include "build/repository.h"
#include "projects/git.h"
#include "select/base_checkout.h"
#include "select/notice.h"
#include "select/store.h"
#include "support/text.h"

namespace testtrace {
namespace {

bool holds(const Path& baseline, const SectionName& section) try {
    return exists(baseline) && Baseline(baseline).has_section_for(section);
} catch (const Error&) {
    return false;
}

std::string short_name(std::string_view commit) {
    constexpr std::size_t digits = 10;
    return std::string(commit.substr(0, digits));
}

}  // namespace

Base find_base(const BuildLocation& build, const SectionName& section, const Since& since) try {
    if (since.ref == since_last_run) {
        auto file = last_run_file(build, section);
        if (!exists(file)) {
            throw CodedError(Code::BaselineMissing, "this is the first run with last-run");
        }
        return {std::move(file), "the last run"};
    }
    const Git git(build.home());
    const Store store(git.root(), since.store);
    const auto base = git.merge_base(since.ref);
    const auto ancestors = git.ask(
        {"rev-list", "--date-order",
         fmt::format("--max-count={}", std::min<std::size_t>(since.max_age, INT32_MAX - 1) + 1), base, "--"});
    std::size_t age = 0;
    for (const auto commit : lines_of(ancestors)) {
        if (const auto file = store.baseline_of(std::string(commit)); holds(file, section)) {
            store.keep(file);
            return {file,
                    short_name(commit) + (age == 0 ? "" : fmt::format(" ({} before the merge base)", age))};
        }
        ++age;
    }

    const auto file = store.baseline_of(base);
    const BaseCheckout checkout(git);
    // Another project may have built it while this one waited.
    if (!holds(file, section)) {
        checkout.snapshot(base, build.project, since, file);
        store.keep(file);
    }
    if (!holds(file, section)) {
        throw CodedError(Code::BaselineForeign, "the merge base " + short_name(base) +
                                                    " does not have these tests in this target framework");
    }
    return {file, short_name(base)};
} catch (const CodedError&) {
    throw;
} catch (const std::exception& error) {
    throw CodedError(Code::NoMergeBase, error.what());
}

Path last_run_file(const BuildLocation& build, const SectionName& section) {
    const auto root = repository_root(build);
    return local_store(root.empty() ? build.output : root) / since_last_run /
           fmt::format("{:016x}.json", id_of(section));
}

void remove_base_checkout(const BuildLocation& build) {
    if (const auto root = repository_root(build); BaseCheckout::exists_for(root)) {
        BaseCheckout(Git(root)).remove();
    }
}

}  // namespace testtrace
