#include "baseline/baseline.h"

#include <doctest/doctest.h>

#include <fstream>
#include <random>
#include <thread>

#include "support/error.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

/// The path of a baseline, in a folder that lasts as long as a test.
struct Stored {
    Stored() { create_directories(folder); }
    Stored(const Stored&) = delete;
    Stored& operator=(const Stored&) = delete;
    ~Stored() { remove_all(folder); }

    Path folder =
        std::filesystem::temp_directory_path() / ("testtrace-unit-" + std::to_string(std::random_device()()));
    Path path = folder / "baseline.json";
};

Section section_of(Hash number) {
    const auto name = "Tests" + std::to_string(number);
    Section section{{name + ".csproj", name, "net10.0", "Debug"}};
    section.files = {{{"a \"b\"\n.json", number}, Role::Data},
                     {{"größe/Vendor.dll", ~number}, Role::Package}};
    section.repository = {{"README.md", 7}};
    section.inputs = {{"../data", unknown_content}};
    section.tests = {number, number + 100};
    return section;
}

std::string text_of(const Section& section) {
    std::string text = section.repository ? "in a repository" : "alone";
    const auto add = [&](const HashedFile& file) {
        text += " " + file.path + "=" + std::to_string(file.hash);
    };
    for (const auto& file : section.files) {
        add(file);
        text += static_cast<char>(file.role);
    }
    std::ranges::for_each(section.repository.value_or(std::vector<HashedFile>()), add);
    std::ranges::for_each(section.inputs, add);
    std::ranges::for_each(section.tests, [&](Hash test) { add({"test", test}); });
    return text;
}

BaselineWriter writer_of(const Section& section) {
    BaselineWriter writer;
    writer.add(section, {});
    return writer;
}

bool holds(const Path& path, const Section& section) {
    return text_of(Baseline(path).section_for(section.name)) == text_of(section);
}

TEST_CASE_FIXTURE(Stored, "baseline: a section comes back as it was written") {
    auto section = section_of(1);
    writer_of(section).replace(path);
    CHECK(holds(path, section));
    section.repository.reset();
    writer_of(section).replace(path);
    CHECK(holds(path, section));
}

TEST_CASE_FIXTURE(Stored, "baseline: another framework or configuration is foreign") {
    writer_of(section_of(1)).replace(path);
    const Baseline baseline(path);
    CHECK_THROWS_AS((void)baseline.section_for({"", "Tests1", "net9.0", "Debug"}), ForeignBaseline);
    CHECK_THROWS_AS((void)baseline.section_for({"", "Tests1", "net10.0", "Release"}), ForeignBaseline);
    CHECK(baseline.section_for({"", "Tests1", "net10.0", "Debug"}).tests == section_of(1).tests);
}

TEST_CASE_FIXTURE(Stored, "baseline: no flipped bit and no cut gives a wrong answer") {
    const auto section = section_of(1);
    writer_of(section).replace(path);
    const auto sound = read_file(path);
    std::size_t refused = 0;
    for (std::size_t place = 0; place < sound.size(); ++place) {
        auto flipped = sound;
        flipped[place] = static_cast<char>(flipped[place] ^ 1 << place % 8);
        for (const auto& damaged : {flipped, sound.substr(0, place)}) {
            std::ofstream(path, std::ios::binary) << damaged;
            INFO(damaged);
            try {
                CHECK(holds(path, section));
            } catch (const Error&) {
                ++refused;
            }
        }
    }
    CHECK(refused > 2 * sound.size() - 20);
}

TEST_CASE_FIXTURE(Stored, "baseline: merging replaces its own section, and a damaged file") {
    replace_file(path, "{");
    writer_of(section_of(1)).merge_into(path, true);
    writer_of(section_of(2)).merge_into(path, true);
    auto rebuilt = section_of(1);
    rebuilt.repository = {{"README.md", 8}};
    writer_of(rebuilt).merge_into(path, true);
    CHECK(holds(path, rebuilt));
    CHECK(holds(path, section_of(2)));
}

TEST_CASE_FIXTURE(Stored, "baseline: writers that merge at once lose nothing") {
    constexpr Hash writers = 24;
    std::vector<std::thread> threads;
    threads.reserve(writers);
    for (Hash number = 1; number <= writers; ++number) {
        threads.emplace_back([&, number] { writer_of(section_of(number)).merge_into(path, true); });
    }
    std::ranges::for_each(threads, &std::thread::join);
    for (Hash number = 1; number <= writers; ++number) {
        CHECK(holds(path, section_of(number)));
    }
}

}  // namespace
}  // namespace testtrace
