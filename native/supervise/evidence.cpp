#include "supervise/evidence.h"

#include <fmt/format.h>

#include <unordered_map>

#include "supervise/wire.h"
#include "support/file_bytes.h"
#include "support/process.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t most_lines = 40;

/// `Shop.Cart.Line` for ``Shop.Cart`1+Line[System.Int32]``.
std::string plain_name(std::string_view name) {
    std::string plain;
    int brackets = 0;
    bool in_arity = false;
    for (const char c : name) {
        brackets += c == '[' ? 1 : 0;
        in_arity = c == '`' || (in_arity && c >= '0' && c <= '9');
        if (brackets == 0 && !in_arity) {
            plain += c == '+' ? '.' : c;
        }
        brackets -= c == ']' ? 1 : 0;
    }
    return plain;
}

/// `Shop.Cart.Pay`, also for what the compiler made of it: `Shop.Cart+<>c.<Pay>b__0()`.
std::string method_of(std::string_view frame) {
    auto name = plain_name(frame.substr(0, frame.find('(')));
    const auto made = name.find(".<");
    for (auto open = made; open != npos; open = name.find('<', open + 1)) {
        const auto close = name.find_first_of("<>", open + 1);
        if (name[open] == '<' && close != npos && close > open + 1 && name[close] == '>') {
            return name.substr(0, made + 1) + name.substr(open + 1, close - open - 1);
        }
    }
    return name;
}

/// The runner's greeting, and the dozens of its frames below a test's.
bool is_noise(std::string_view line) {
    return matches_any(
        {"Connecting to client host *", "at System.Reflection.*", "at System.Runtime.CompilerServices.*",
         "at System.Threading.*", "at Xunit.*", "at NUnit.*", "at TUnit.*", "at Microsoft.VisualStudio.Test*",
         "at Microsoft.Testing.*"},
        line);
}

/// Without what would flood a report.
std::string excerpt(std::string_view text, bool from_end) {
    constexpr std::size_t longest_line = 300;
    auto lines = lines_of(text);
    std::erase_if(lines, is_noise);
    const auto count = std::min(lines.size(), most_lines);
    std::string kept;
    for (const auto line : from_end ? std::span(lines).last(count) : std::span(lines).first(count)) {
        kept.append(line.starts_with("at ") ? "   " : "").append(line.substr(0, longest_line)).append("\n");
    }
    return kept;
}

}  // namespace

std::vector<std::string> trail_variables(const Path& folder) {
    return {"DOTNET_PerfMapEnabled=3", "DOTNET_PerfMapJitDumpPath=" + to_text(folder)};
}

std::vector<std::string> read_trail(const Path& folder) {
    std::vector<std::string> frames;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".map") {
            continue;
        }
        // `0x7f00 34 instance void [Tests] Shop.Cart::Add()[MinOptJitted]`
        const auto map = read_file(entry.path());
        for (const auto line : lines_of(map)) {
            const auto colons = line.find("::");
            if (const auto assembly = line.rfind("] ", colons); colons != npos && assembly != npos) {
                frames.push_back(fmt::format("{}.{}", line.substr(assembly + 2, colons - assembly - 2),
                                             line.substr(colons + 2)));
            }
        }
    }
    return frames;
}

std::vector<std::string> stack_variables(const Path& folder) {
    return {"DOTNET_DbgEnableMiniDump=1", "DOTNET_EnableCrashReportOnly=1",
            "DOTNET_DbgMiniDumpName=" + to_text(folder / "%p")};
}

std::vector<std::vector<std::string>> read_stacks(const Path& folder, int process) {
    const auto file = folder / fmt::format("{}.crashreport.json", process);
    const auto report = exists(file) ? Json::parse(read_file(file), nullptr, false) : Json();
    std::vector<std::vector<std::string>> threads;
    for (const auto& thread : member(member(report, "payload"), "threads")) {
        auto& frames = threads.emplace_back();
        for (const auto& frame : member(thread, "stack_frames")) {
            if (auto name = text_of(frame, "method_name"); !name.empty()) {
                frames.push_back(std::move(name));
            }
        }
    }
    return threads;
}

bool has_given_up_stacks(std::string_view output) {
    return contains(output, "[createdump] Failure") || contains(output, "Problem launching createdump");
}

std::string_view last_words(std::string_view output) {
    std::size_t start = npos;
    for (const auto* opening : {"Stack overflow.", "Out of memory.", "Unhandled exception.",
                                "Process terminated.", "Fatal error."}) {
        const auto found = output.rfind(opening);
        start = found != npos && (start == npos || found > start) ? found : start;
    }
    return start == npos ? std::string_view() : output.substr(start);
}

std::vector<std::string> frames_in(std::string_view text) {
    std::vector<std::string> frames;
    for (const auto line : lines_of(text)) {
        if (line.starts_with("at ")) {
            frames.emplace_back(line.substr(3));
        }
    }
    return frames;
}

Result autopsy(std::string_view output, std::optional<int> status) {
    const auto words = last_words(output);
    const auto first_line = words.substr(0, words.find('\n'));
    Result result{.outcome = Outcome::Crashed,
                  .message = "the runtime ended the process",
                  .stack = excerpt(words, false),
                  .output = tail_of(output.substr(0, output.size() - words.size()))};
    const auto cause = cause_of_death(status.value_or(0));
    if (first_line.starts_with("Stack overflow.")) {
        result.outcome = Outcome::StackOverflow;
        result.message = "the stack overflowed";
    } else if (first_line.starts_with("Out of memory.") || contains(first_line, "OutOfMemoryException")) {
        result.outcome = Outcome::OutOfMemory;
        result.message = "the process ran out of memory";
    } else if (words.empty() && !cause.empty()) {
        result.message = "the process was ended by " + cause;
    } else if (words.empty()) {
        result.outcome = Outcome::Exited;
        result.message =
            status ? fmt::format("the process exited with code {}", *status) : "the process ended";
    }
    return result;
}

std::string tail_of(std::string_view output) {
    return excerpt(output, true);
}

std::vector<std::size_t> tests_in(std::span<const std::string> frames, std::span<const TestCase* const> tests,
                                  Match match) {
    const auto key = [match](const std::string& method) {
        return match == Match::Exact ? method : method.substr(method.rfind('.') + 1);
    };
    std::unordered_map<std::string, std::vector<std::size_t>> unseen;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        unseen[key(plain_name(tests[index]->full_method()))].push_back(index);
    }
    std::vector<std::size_t> found;
    for (const auto& frame : frames) {
        if (match == Match::AnyClass &&
            matches_any({"System.*", "Microsoft.*", "Newtonsoft.*", "Xunit.*", "NUnit.*", "TUnit.*"},
                        frame)) {
            continue;
        }
        if (const auto entry = unseen.extract(key(method_of(frame)))) {
            found.insert(found.end(), entry.mapped().begin(), entry.mapped().end());
        }
    }
    return found;
}

}  // namespace testtrace
