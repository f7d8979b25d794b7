// What the fuzz targets have in common. One program holds them all, and `FUZZ_TARGET` names the one to run.
#pragma once

#include <functional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "build/location.h"
#include "select/selection.h"

namespace testtrace::fuzz {

using Random = std::minstd_rand;

struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
    /// Changes an input in a way that respects its structure. Without one, libFuzzer sees only bytes.
    void (*mutate)(std::string& input, Random& random) = nullptr;
    /// For a format that the product alone can write. `FUZZ_WRITE_SEED` names the file, in place of fuzzing.
    void (*write_seed)(const Path& file) = nullptr;
};

std::span<const Target> text_targets();
std::span<const Target> image_targets();
std::span<const Target> baseline_targets();

/// An input that stands for several files has this between them.
inline constexpr std::string_view file_separator = "\n<<<<next file>>>>\n";

/// Exactly `count` parts. Those that the input lacks are empty.
std::vector<std::string_view> files_in(std::string_view input, std::size_t count);

/// Runs a step that may refuse its input, with an Error or a checked index. Any other exception ends the
/// process. So does a refusal if `FUZZ_STRICT` is set, which shows that a seed gets all the way through.
void attempt(const std::function<void()>& step);

/// Ends the process unless a promise of the code under test holds.
void require(bool holds, const char* promise);

/// Writes a file in this process's own folder, and returns its path.
Path put_file(std::string_view name, std::string_view content);
const Path& scratch();

/// Throws Error if it runs everything.
void require_selection(const Selection& selection);

/// `before` or `after`, in the folder that `FUZZ_FIXTURE` names. harness.sh builds them.
BuildLocation fixture_build(std::string_view side);

/// Lets libFuzzer change `bytes` in place.
void scramble(std::span<char> bytes);
/// The same, where the length may change too.
void scramble(std::string& bytes);

}  // namespace testtrace::fuzz
