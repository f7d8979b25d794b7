// The recorder's entry points: the runtime loads it as a profiler,
// and msbuild/Runtime/StartupHook.cs calls it.
//
// Every method of an own assembly is rewritten when its module loads. Rewriting at compilation would miss
// those that are only ever inlined.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>
#include <map>
#include <random>

#include "build/tree.h"
#include "record/rewrite.h"
#include "recorder/accountant.h"
#include "recorder/com.h"
#include "recorder/file_watch.h"

namespace testtrace {
namespace {

using Id = std::uintptr_t;

/// The state of this process. It is never destroyed, since threads run probes until the very end.
struct Recorder {
    explicit Recorder(const Path& folder)
        : plan(read_plan(folder)),
          accountant(open_accounts(folder / std::to_string(std::random_device()()), plan)) {
        for (const auto& assembly : plan.assemblies) {
            images.push_back(Assembly::open(to_path(assembly.file)));
        }
    }

    static Accountant open_accounts(const Path& stem, const ProbePlan& plan) {
        const auto create = [&](std::string_view extension) {
            return ::open(Path(stem).concat(extension).c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        };
        const int paths = create(paths_extension);
        const int hits = create(hits_extension);
        const auto count = 1 + plan.account_count * plan.account_words();
        const auto size = count * sizeof(Bits::Word);
        // In a sparse file, the first page that a full disk cannot hold would end the process.
        void* words = ::posix_fallocate(hits, 0, static_cast<off_t>(size)) == 0
                          ? ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, hits, 0)
                          : MAP_FAILED;
        if (words == MAP_FAILED) {
            throw Error(to_text(stem), "cannot be written");
        }
        return {plan, {static_cast<Bits::Word*>(words), count}, paths};
    }

    ProbePlan plan;
    Accountant accountant;
    std::vector<std::unique_ptr<Assembly>> images;
    com::Object* runtime = nullptr;

    std::mutex mutex;
    /// By module and row: the offsets that the runtime has not been told yet.
    std::map<Id, std::vector<std::vector<com::MappedOffset>>> modules;
};

Recorder* recorder = nullptr;
thread_local Window* flow = nullptr;

// Until the managed hook takes these over, no window opens.
Window* (*enter_root)(Account, Probe::Kind) = [](Account, Probe::Kind) -> Window* { return nullptr; };
void (*exit_root)(Window*, void*) = [](Window*, void*) {};

ProbeTargets targets() {
    // Probes call these with no transition out of managed code, so they must be brief, and must not throw.
    return {.cells = recorder->accountant.cells(),
            .hit = [](MethodNumber method) noexcept { recorder->accountant.hit(flow, method); },
            .begin = [](Account work) noexcept { recorder->accountant.begin(flow, work); },
            .end = [](Account work) noexcept { recorder->accountant.end(flow, work); },
            .complete =
                [](Account root) noexcept {
                    if (flow != nullptr && flow->account == root) {
                        recorder->accountant.close(flow);
                    }
                },
            .enter = static_cast<const void*>(&enter_root),
            .exit = static_cast<const void*>(&exit_root)};
}

/// Whether the module has the code that the plan was made for.
bool is_loaded_from(Id module, const Assembly& image) {
    return std::ranges::all_of(all<MethodDef>(image.metadata()), [&](MethodDef method) {
        const char* loaded = nullptr;
        std::uint32_t size = 0;
        return !method.has_il() ||
               (recorder->runtime->call(com::GetIlFunctionBody, module, method.token().value(), &loaded,
                                        &size) == com::ok &&
                image.pe().at(method.address()).rest().starts_with(std::string_view(loaded, size)));
    });
}

void check(com::Result result) {
    if (result < com::ok) {
        throw Error("the runtime refuses a probe");
    }
}

void probe_module(Id module, const ProbedAssembly& planned, const Assembly& image) {
    auto& runtime = *recorder->runtime;
    com::Object* metadata = nullptr;
    com::Object* allocator = nullptr;
    constexpr std::uint32_t to_write = 1;
    check(runtime.call(com::GetModuleMetaData, module, to_write, &com::metadata_emit, &metadata));
    check(runtime.call(com::GetIlFunctionBodyAllocator, module, &allocator));
    auto where = targets();
    std::map<std::string, Token, std::less<>> signatures;
    where.signature = [&](std::string_view bytes) {
        auto& token = signatures[std::string(bytes)];
        if (!token) {
            check(metadata->call(com::GetTokenFromSig, bytes.data(), static_cast<std::uint32_t>(bytes.size()),
                                 &token));
        }
        return token;
    };
    std::vector<std::vector<com::MappedOffset>> offsets(image.metadata().count(Table::MethodDef) + 1);
    for (const auto method : all<MethodDef>(image.metadata()) | std::views::filter(&MethodDef::has_il)) {
        const auto probes = std::ranges::equal_range(planned.probes, method.row(), {}, &Probe::method);
        const auto [body, moved] =
            rewrite(image, method, planned.first_method + method.row() - 1, probes, where);
        auto* copy = allocator->call<char*>(com::Alloc, static_cast<std::uint32_t>(body.size()));
        check(copy == nullptr ? com::no_interface : com::ok);
        std::ranges::copy(body, copy);
        check(runtime.call(com::SetIlFunctionBody, module, method.token().value(), copy));
        for (const auto& [before, after] : moved) {
            offsets[method.row()].push_back({before, after, 1});
        }
    }
    metadata->call(com::Release);
    allocator->call(com::Release);
    const std::scoped_lock lock(recorder->mutex);
    recorder->modules[module] = std::move(offsets);
}

com::Result on_module(com::Object* /*self*/, Id module, com::Result status) try {
    std::u16string name(PATH_MAX, 0);
    std::uint32_t length = 0;
    if (status < com::ok ||
        recorder->runtime->call(com::GetModuleInfo, module, nullptr, std::uint32_t{PATH_MAX}, &length,
                                name.data(), nullptr) < com::ok) {
        return com::ok;
    }
    // One that was loaded from bytes has its own name here, which is that of its file.
    const auto file = Path(name.c_str()).filename();
    bool is_own = false;
    for (std::size_t index = 0; index < recorder->images.size(); ++index) {
        if (const auto& planned = recorder->plan.assemblies[index];
            file_name(planned.file) == to_text(file)) {
            if (is_loaded_from(module, *recorder->images[index])) {
                probe_module(module, planned, *recorder->images[index]);
                return com::ok;
            }
            is_own = true;
        }
    }
    if (is_own) {
        recorder->accountant.flag(Spoiled);
    }
    const std::scoped_lock lock(recorder->mutex);
    recorder->modules.erase(module);  // The id may be that of one that was unloaded.
    return com::ok;
} catch (const std::exception&) {
    recorder->accountant.flag(Spoiled);
    return com::ok;
}

/// Calls `use` with the offsets of a function, if it is own code.
template <typename Use>
void with_offsets(Id function, Use use) {
    Id module = 0;
    Token token;
    recorder->runtime->call(com::GetFunctionInfo, function, nullptr, &module, &token);
    const std::scoped_lock lock(recorder->mutex);
    if (const auto found = recorder->modules.find(module);
        found != recorder->modules.end() && token.row() < found->second.size()) {
        use(found->second[token.row()]);
    }
}

com::Result on_compilation(com::Object* /*self*/, Id function) {
    std::vector<com::MappedOffset> untold;
    with_offsets(function, [&](auto& offsets) { untold.swap(offsets); });
    if (!untold.empty()) {
        recorder->runtime->call(com::SetIlInstrumentedCodeMap, function, 1,
                                static_cast<std::uint32_t>(untold.size()), untold.data());
    }
    return com::ok;
}

/// Code that was compiled ahead of time has no probes.
com::Result on_cache_search(com::Object* /*self*/, Id function, std::int32_t* use) {
    *use = 1;
    with_offsets(function, [&](const auto& /*offsets*/) { *use = 0; });
    return com::ok;
}

com::Result on_inlining(com::Object* /*self*/, Id /*caller*/, Id /*callee*/, std::int32_t* allow) {
    *allow = 1;
    return com::ok;
}

com::Result initialize(com::Object* /*self*/, com::Object* runtime) try {
    const char* folder = std::getenv(folder_variable);
    auto made = std::make_unique<Recorder>(folder == nullptr ? "" : folder);
    check(runtime->call(com::QueryInterface, &com::profiler_info, &made->runtime));
    // Asking about cached code slows down each first call into the framework.
    const bool has_cached_code =
        std::ranges::any_of(made->images, [](const auto& image) { return image->pe().is_ready_to_run(); });
    check(made->runtime->call(com::SetEventMask, com::module_loads | com::compilations |
                                                     (has_cached_code ? com::cache_searches : 0)));
    recorder = made.release();
    return com::ok;
} catch (const std::exception&) {
    return com::cancel_activation;
}

/// An object whose methods do nothing, other than those given.
com::Object* make_object(std::initializer_list<std::pair<com::Slot, com::Method>> methods) {
    auto* table = new std::array<com::Method, com::CallbackCount>;
    table->fill(reinterpret_cast<com::Method>(+[] { return com::ok; }));
    for (const auto& [slot, method] : methods) {
        table->at(slot) = method;
    }
    return new com::Object{table->data()};
}

com::Result query_profiler(com::Object* self, const com::Guid* wanted, com::Object** result) {
    *result = *wanted == com::callback_2 ? self : nullptr;
    return *result != nullptr ? com::ok : com::no_interface;
}

com::Result create_profiler(com::Object* /*self*/, void* /*outer*/, const com::Guid* /*wanted*/,
                            com::Object** result) {
    const auto method = [](auto* function) { return reinterpret_cast<com::Method>(function); };
    *result = make_object({{com::QueryInterface, method(query_profiler)},
                           {com::Initialize, method(initialize)},
                           {com::ModuleLoadFinished, method(on_module)},
                           {com::JitCompilationStarted, method(on_compilation)},
                           {com::JitCachedFunctionSearchStarted, method(on_cache_search)},
                           {com::JitInlining, method(on_inlining)}});
    return com::ok;
}

void on_path(const char* path) {
    std::error_code ignored;
    recorder->accountant.touch(flow, to_text(std::filesystem::absolute(path, ignored)));
}

}  // namespace
}  // namespace testtrace

using namespace testtrace;  // NOLINT(google-build-using-namespace)
#pragma GCC visibility push(default)
extern "C" {

// NOLINTNEXTLINE(readability-identifier-naming): the runtime asks for this name.
com::Result DllGetClassObject(const com::Guid* /*class*/, const com::Guid* /*wanted*/,
                              com::Object** factory) {
    *factory = make_object({{com::CreateInstance, reinterpret_cast<com::Method>(&create_profiler)}});
    return com::ok;
}

/// Returns the runner's window, or null if this process is not being recorded.
Window* testtrace_attach(decltype(enter_root) enter, decltype(exit_root) exit) {
    if (recorder == nullptr) {
        return nullptr;
    }
    enter_root = enter;
    exit_root = exit;
    if (!watch_files({on_path, [] { recorder->accountant.note_process(flow); }})) {
        recorder->accountant.flag(FilesUnwatched);
    }
    return recorder->accountant.runner();
}

void testtrace_set_flow(Window* window) {
    flow = window;
}

Window* testtrace_enter(Account account, Probe::Kind kind) {
    return recorder->accountant.enter(flow, account, kind);
}

/// The root's method returns. Gives the window that the flow had before.
Window* testtrace_leave(Window* window, int has_ended) {
    if (has_ended != 0 && window->kind != Probe::AsyncVoidTest) {
        recorder->accountant.close(window);
    }
    return window->outer;
}
}
#pragma GCC visibility pop
