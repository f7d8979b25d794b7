#include "select/narrowing.h"

#include "build/repository.h"
#include "record/traces.h"
#include "select/store.h"

namespace testtrace {

std::string trace_platform(const SectionName& section) {
    return platform_name() + " " + section.framework;
}

std::uint32_t hash_of_filter(std::string_view filter) {
    return filter.empty() ? 0 : static_cast<std::uint32_t>(hash_of(filter)) | 1;
}

Narrowing::Narrowing(const Section& section, const Suite& suite, std::string_view filter)
    : recording_(section.recording.value()), microseconds_(suite.tests.size()) {
    const bool traces_hold = recording_.platform == trace_platform(section.name);
    std::unordered_map<Hash, std::uint32_t> recorded;
    for (const auto& test : recording_.tests) {
        recorded.emplace(test.test, static_cast<std::uint32_t>(&test - recording_.tests.data()));
    }
    for (std::uint32_t index = 0; index < suite.tests.size(); ++index) {
        const auto found = recorded.find(suite.identity(suite.tests[index]));
        if (found == recorded.end()) {
            continue;
        }
        const auto& test = recording_.tests[found->second];
        microseconds_[index] = test.microseconds;
        if (test.standing == Standing::Due || (test.filter != 0 && test.filter != hash_of_filter(filter))) {
            due_.add(index);
        } else if (test.standing == Standing::Traced && traces_hold) {
            traced_.emplace_back(index, found->second);
        }
    }
}

Bits Narrowing::traced_but(const Bits& recorded) const {
    Bits spared;
    for (const auto& [index, place] : traced_) {
        if (!recorded.has(place)) {
            spared.add(index);
        }
    }
    return spared;
}

Bits Narrowing::spared_by_method(const std::string& assembly, Row earlier) const {
    if (traced_.empty() || earlier == 0) {
        return {};
    }
    return traced_but(
        recording_.tests_in(recording_.set_of_method.at(recording_.first_method.at(assembly) + earlier - 1)));
}

Narrowing::Readers Narrowing::readers_of(bool in_output, std::string_view path, bool is_listed) const {
    std::vector<Hash> keys{any_file, file_key(in_output, path)};
    for (auto folder = path; is_listed && !folder.empty();) {
        folder = folder_of(folder);
        keys.push_back(file_key(in_output, folder));
    }
    Bits readers;
    for (const Hash key : keys) {
        if (const auto found = recording_.set_of_file.find(key); found != recording_.set_of_file.end()) {
            readers.add(recording_.tests_in(found->second));
        }
    }
    const auto spared = traced_but(readers);
    // A snapshot belongs to the test that it is named for.
    return {spared, readers.empty() || is_snapshot(path) ? spared : Bits()};
}

}  // namespace testtrace
