#include "record/traces.h"

#include <charconv>
#include <cstring>

#include "support/file_bytes.h"
#include "support/parallel.h"
#include "support/text.h"

namespace testtrace {
namespace {

namespace fs = std::filesystem;

struct Accounts {
    std::vector<Trace> traces;
    Bits::Word flags = 0;
    std::size_t processes = 0;
};

void add_hits(Accounts& accounts, const ProbePlan& plan, const Path& path) {
    FileReader file(path);
    std::vector<Bits::Word> words(plan.account_words());
    const auto size = std::span(words).size_bytes();
    Bits::Word flags = 0;
    if (file.bytes_left() != sizeof flags + size * plan.account_count) {
        throw Error("a test process left its recording cut short");
    }
    std::string piece(std::max(size, sizeof flags), '\0');
    std::memcpy(&flags, file.read({piece.data(), sizeof flags}).data(), sizeof flags);
    accounts.flags |= flags;
    ++accounts.processes;
    for (Account account = 0; account < plan.account_count; ++account) {
        std::memcpy(words.data(), file.read({piece.data(), size}).data(), size);
        if (std::ranges::any_of(words, std::identity())) {
            accounts.traces[account].methods.add(words);
        }
    }
}

Accounts read_hits(const ProbePlan& plan, const Path& folder) {
    Accounts accounts{std::vector<Trace>(plan.account_count)};
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == hits_extension) {
            add_hits(accounts, plan, entry.path());
        }
    }
    if (accounts.processes == 0) {
        throw Error(
            "the recorder saw no test process: it needs .NET 8 or later, and no other profiler, such as that "
            "of Microsoft code coverage");
    }
    if ((accounts.flags & Spoiled) != 0) {
        throw Error("an assembly was rewritten before it was loaded, as coverage tools do");
    }
    return accounts;
}

/// The keys of a path as it was written, and as it is with links resolved.
std::vector<Hash> keys_of(const Path& path, const Folders& folders) {
    std::vector<Hash> keys;
    std::error_code ignored;
    for (const auto& form : {path.lexically_normal(), weakly_canonical(path, ignored)}) {
        for (const auto* folder : {&folders.output, &folders.repository}) {
            const auto inner =
                to_text((form.has_filename() ? form : form.parent_path()).lexically_relative(*folder));
            if (!inner.empty() && inner != ".." && !inner.starts_with("../")) {
                keys.push_back(file_key(folder == &folders.output, inner == "." ? "" : inner));
            }
        }
    }
    return keys;
}

void add_paths(Accounts& accounts, const Folders& given) {
    const Folders folders{given.hits, weakly_canonical(given.output),
                          given.repository.empty() ? Path() : weakly_canonical(given.repository)};
    std::unordered_map<std::string, std::vector<Hash>> known;
    for (const auto& entry : fs::directory_iterator(folders.hits)) {
        if (entry.path().extension() != paths_extension) {
            continue;
        }
        const auto file = read_file(entry.path());
        for (const auto line : split(file, {"\0", 1})) {
            Account account = ambient;
            std::from_chars(line.data(), line.data() + line.size(), account);
            const auto [place, is_new] = known.try_emplace(std::string(line.substr(line.find(' ') + 1)));
            if (is_new) {
                place->second = keys_of(to_path(place->first), folders);
            }
            accounts.traces.at(account).files.insert(place->second.begin(), place->second.end());
        }
    }
    if ((accounts.flags & FilesUnwatched) != 0) {
        accounts.traces[ambient].files.insert(any_file);
    }
}

/// Adds to a test's own accounts the shared work that it would have had to do alone.
class Inheritance {
public:
    Inheritance(const RecordingPlan& plan, std::vector<Trace> accounts)
        : plan_(plan), accounts_(std::move(accounts)) {
        Bits executed;
        for (const auto& account : accounts_) {
            executed.add(account.methods);
        }
        for (const auto& work : plan.shared) {
            auto& account = accounts_[work.account];
            for (const auto method : work.methods) {
                if (executed.has(method)) {
                    account.methods.add(method);
                }
            }
            if (!account.methods.empty() || !account.files.empty()) {
                done_.push_back(
                    {&work, work.kind == SharedWork::Kind::Construction && is_called_by_library(work)});
            }
        }
    }

    [[nodiscard]] std::optional<Trace> of(const Suite& suite, const Test& test) const {
        Trace own;
        Trace inherited = accounts_[ambient];
        for (const auto account : plan_.roots[test.scope].tests) {
            own.add(accounts_[account]);
        }
        if (!own.methods.has(plan_.probes.entered())) {
            return std::nullopt;
        }
        for (std::vector<ScopeIndex> open{test.scope}; !open.empty();) {
            const auto scope = open.back();
            open.pop_back();
            open.insert(open.end(), suite.scopes[scope].parents.begin(), suite.scopes[scope].parents.end());
            for (const auto account : plan_.roots[scope].hooks) {
                inherited.add(accounts_[account]);
            }
            add_all(inherited.methods, plan_.roots[scope].methods);
        }
        add_all(inherited.methods, plan_.module_initializers);
        auto all = close(own, inherited);
        if (all.methods.has(plan_.probes.started_process())) {
            return std::nullopt;
        }
        add_all(all.methods, plan_.unprobed);
        all.methods.remove(plan_.probes.entered());
        return all;
    }

private:
    struct Done {
        const SharedWork* work;
        bool called_by_library;
    };

    static void add_all(Bits& bits, std::span<const MethodNumber> methods) {
        for (const auto method : methods) {
            bits.add(method);
        }
    }

    /// Whether some root ran the constructor, but none of the own code that calls it.
    [[nodiscard]] bool is_called_by_library(const SharedWork& work) const {
        return !accounts_[ambient].methods.has_any(work.callers) &&
               std::ranges::any_of(std::span(accounts_).first(plan_.first_shared), [&](const Trace& root) {
                   return root.methods.has(work.methods.front()) && !root.methods.has_any(work.callers);
               });
    }

    [[nodiscard]] Trace close(const Trace& own, Trace& inherited) const {
        Trace all = own;
        all.add(inherited);
        auto open = done_;
        for (std::size_t before = 0; before != open.size();) {
            before = open.size();
            // A container or a host that was set up outside the test may hold singletons.
            const bool shares_library = inherited.methods.has_any(plan_.library_callers);
            std::erase_if(open, [&](const Done& done) {
                const auto& work = *done.work;
                bool applies = all.methods.has_any(work.triggers);
                if (work.kind == SharedWork::Kind::OnInstance) {
                    applies = applies && (inherited.methods.has_any(work.constructors) ||
                                          (!work.is_in_value && !own.methods.has_any(work.constructors)));
                } else if (work.kind == SharedWork::Kind::Construction) {
                    applies = (applies && !all.methods.has_any(work.constructors)) ||
                              (done.called_by_library && (shares_library || work.serves_library));
                }
                if (applies) {
                    all.add(accounts_[work.account]);
                    inherited.methods.add(accounts_[work.account].methods);
                }
                return applies;
            });
        }
        return all;
    }

    const RecordingPlan& plan_;
    std::vector<Trace> accounts_;
    std::vector<Done> done_;
};

}  // namespace

Hash file_key(bool in_output, std::string_view path) {
    return hash_of(lower_case(path), in_output ? 1 : 0);
}

std::vector<std::optional<Trace>> read_traces(const RecordingPlan& plan, const Suite& suite,
                                              const Folders& folders) {
    auto accounts = read_hits(plan.probes, folders.hits);
    add_paths(accounts, folders);
    const Inheritance inheritance(plan, std::move(accounts.traces));
    std::vector<std::optional<Trace>> traces(suite.tests.size());
    parallel_for(traces.size(),
                 [&](std::size_t index) { traces[index] = inheritance.of(suite, suite.tests[index]); });
    return traces;
}

}  // namespace testtrace
