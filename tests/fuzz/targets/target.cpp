#include "target.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "support/error.h"
#include "support/scratch_folder.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace testtrace::fuzz {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

const Target& chosen() {
    static const Target target = [] {
        for (const auto group : {text_targets(), image_targets(), baseline_targets()}) {
            if (const auto one = std::ranges::find(group, variable("FUZZ_TARGET"), &Target::name);
                one != group.end()) {
                return *one;
            }
        }
        std::cerr << "FUZZ_TARGET must name a target\n";
        std::_Exit(2);
    }();
    return target;
}

std::size_t mutate_bytes(char* data, std::size_t size, std::size_t most) {
    return LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(data), size, most);
}

}  // namespace

std::vector<std::string_view> files_in(std::string_view input, std::size_t count) {
    std::vector<std::string_view> files(count);
    for (auto& file : files) {
        file = input.substr(0, input.find(file_separator));
        input.remove_prefix(std::min(file.size() + file_separator.size(), input.size()));
    }
    return files;
}

void attempt(const std::function<void()>& step) {
    try {
        step();
    } catch (const Error& error) {
        require(variable("FUZZ_STRICT").empty(), error.what());
    } catch (const std::out_of_range& error) {
        require(variable("FUZZ_STRICT").empty(), error.what());
    }
}

void require(bool holds, const char* promise) {
    if (!holds) {
        std::cerr << "Failed: " << promise << '\n';
        std::abort();
    }
}

const Path& scratch() {
    static const ScratchFolder folder;
    return folder.path();
}

Path put_file(std::string_view name, std::string_view content) {
    auto path = scratch() / to_path(name);
    create_directories(path.parent_path());
    std::ofstream stream(path, std::ios::binary);
    require(static_cast<bool>(stream << content << std::flush), "the input can be written");
    return path;
}

void require_selection(const Selection& selection) {
    if (selection.run_everything) {
        throw Error(selection.run_everything->line());
    }
}

BuildLocation fixture_build(std::string_view side) {
    require(!variable("FUZZ_FIXTURE").empty(), "FUZZ_FIXTURE is set");
    return {.output = to_path(variable("FUZZ_FIXTURE")) / side, .test_assembly = "Tests.dll"};
}

void scramble(std::span<char> bytes) {
    if (!bytes.empty()) {
        mutate_bytes(bytes.data(), bytes.size(), bytes.size());
    }
}

void scramble(std::string& bytes) {
    constexpr std::size_t growth = 64;
    const auto size = bytes.size();
    bytes.resize(size + growth);
    bytes.resize(mutate_bytes(bytes.data(), size, bytes.size()));
}

}  // namespace testtrace::fuzz

/// The C++ library asks this for the number of processors. With one, no thread starts, so coverage repeats.
extern "C" int get_nprocs() {
    return 1;
}

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    using namespace testtrace::fuzz;
    if (const auto file = variable("FUZZ_WRITE_SEED"); !file.empty()) {
        require(chosen().write_seed != nullptr, "the target writes a seed");
        chosen().write_seed(testtrace::to_path(file));
        std::_Exit(0);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace testtrace::fuzz;
    attempt([&] { chosen().run({data, size}); });
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    using namespace testtrace::fuzz;
    if (chosen().mutate == nullptr) {
        return mutate_bytes(data, size, most);
    }
    std::string input(data, size);
    Random random(seed);
    chosen().mutate(input, random);
    return input.copy(data, most);
}
// NOLINTEND(readability-identifier-naming)
