// The targets whose input is a baseline of the fixture. Each mutant gets the checksum that it needs.
#include <array>

#include "baseline/stored_fingerprint.h"
#include "record/recording_plan.h"
#include "record/traces.h"
#include "select/build.h"
#include "select/narrowing.h"
#include "select/record.h"
#include "select/select.h"
#include "support/text.h"
#include "support/z85.h"
#include "target.h"

namespace testtrace::fuzz {
namespace {

/// A section with every part that one can have. The traces are made up.
void write_recorded_baseline(const Path& path) {
    const Build build(fixture_build("before"));
    Repositories repositories;
    auto section = build.section(repositories);
    section.repository = {{{"data/rates.json", 1}, {"README.md", 2}}};
    section.inputs = {{"schema", 3}};
    auto& recording = section.recording.emplace(Recording{trace_platform(section.name)});
    const auto first = first_method_numbers(build.output);
    for (std::size_t index = 0; index < build.output.own.size(); ++index) {
        recording.first_method[build.output.own[index].path] = first[index];
    }
    std::vector<Trace> traces;
    for (const auto& test : build.suite.tests) {
        auto& trace = traces.emplace_back(Trace{.files = {file_key(false, "data")}});
        for (std::size_t method = 0; method < first.back(); method += traces.size() + 1) {
            trace.methods.add(method);
        }
        recording.tests.push_back(
            {build.suite.identity(test), traces.size() == 1 ? Standing::Due : Standing::Traced, 100});
    }
    recording.set_traces(traces, first.back());
    BaselineWriter writer;
    writer.add(section, build.output.own);
    writer.replace(path);
}

void run_baseline(std::string_view input) {
    const auto file = put_file("baseline.json", input);
    const auto build = fixture_build(input.size() % 2 == 0 ? "after" : "before");
    const auto selection = select_by_baseline(build, file, {.chains = false});
    attempt([&] { merge_baselines(std::array{file, file}, scratch() / "merged.json"); });
    attempt([&] {
        require_selection(selection);
        begin_recording(build, selection, scratch());
    });
    BaselineWriter().merge_into(file, true);
}

std::string sealed(std::span<const std::string> lines) {
    std::string text = lines.front() + "\n";
    Hash checksum = 0;
    for (const auto& line : lines.subspan(1, lines.size() - 2)) {
        for (const auto part : split(line, "\n")) {
            checksum = hash_all(checksum, part);
        }
        text += line + "\n";
    }
    put_hex(text += R"({"checksum":")", checksum);
    return text + "\"}]}\n";
}

/// Most of a record is digits, where another digit keeps it well formed.
void change_text(std::string& line, Random& random) {
    constexpr std::string_view digits = "0123456789abcdefABCgh/";
    const auto at = random() % line.size();
    switch (random() % 5) {
    case 0:
        return scramble(line);
    case 1:
        line.erase(at, random() % 40);
        return;
    case 2:
        line.insert(at, line.substr(at, random() % 40));
        return;
    default:
        line[at] = digits[random() % digits.size()];
    }
}

/// The packed numbers from `start` on, or the fingerprint that they stand for.
void change_fingerprint(std::string& line, std::size_t start, Random& random) try {
    const auto packed = line.substr(start);
    line.erase(start);
    if (random() % 2 == 0) {
        auto bytes = from_z85(packed);
        scramble(bytes);
        append_z85(line, bytes);
        line += "\"},";
        return;
    }
    auto print = unpack_fingerprint(packed);
    const auto any = [&](auto& list) -> auto& {
        return list.at(random() % std::max<std::size_t>(list.size(), 1));
    };
    switch (random() % 4) {
    case 0:
        any(print.types).key = any(print.types).key;
        break;
    case 1:
        any(print.methods).key = any(print.methods).key ^ (random() % 2);
        break;
    case 2:
        std::swap(any(print.types).methods, any(print.types).methods);
        break;
    default:
        scramble(print.names);
    }
    line += pack_fingerprint(print).substr(1) + "},";
} catch (const std::exception&) {
    line += "\"},";
}

/// Changes one line that has `mark` in it.
void change_record(std::string& input, std::string_view mark, Random& random) {
    const auto views = lines_of(input);
    std::vector<std::string> lines(views.begin(), views.end());
    std::vector<std::string*> marked;
    for (auto& line : lines) {
        if (contains(line, mark)) {
            marked.push_back(&line);
        }
    }
    if (lines.size() < 2 || marked.empty() || random() % 50 == 0) {
        return scramble(input);
    }
    auto& line = *marked[random() % marked.size()];
    if (const auto body = line.find(R"("body":")"); body != std::string::npos && random() % 4 != 0) {
        change_fingerprint(line, line.find(':', body) + 2, random);
    } else {
        change_text(line, random);
    }
    input = sealed(lines);
}

void mutate_baseline(std::string& input, Random& random) {
    change_record(input, "", random);
}

void mutate_recording(std::string& input, Random& random) {
    change_record(input, R"("kind":"recording")", random);
}

}  // namespace

std::span<const Target> baseline_targets() {
    static constexpr auto targets =
        std::to_array<Target>({{"baseline", run_baseline, mutate_baseline, write_recorded_baseline},
                               {"recording", run_baseline, mutate_recording, write_recorded_baseline}});
    return targets;
}

}  // namespace testtrace::fuzz
