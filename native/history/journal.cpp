#include "history/journal.h"

#include <algorithm>
#include <charconv>

#include "support/error.h"
#include "support/file_bytes.h"

namespace testtrace {
namespace {

constexpr std::string_view signature = "testtrace-run";
constexpr std::string_view version = "1";
constexpr std::string_view special = "\\\t\n\r";
constexpr std::string_view escapes = "\\tnr";

using Fields = std::vector<std::string>;

Fields fields_of(std::string_view line) {
    Fields fields(1);
    for (std::size_t index = 0; index < line.size(); ++index) {
        const auto escape = line[index] == '\\' && index + 1 < line.size() ? escapes.find(line[index + 1])
                                                                           : std::string_view::npos;
        if (escape != std::string_view::npos) {
            fields.back() += special[escape];
            ++index;
        } else if (line[index] == '\t') {
            fields.emplace_back();
        } else {
            fields.back() += line[index];
        }
    }
    return fields;
}

/// Zero for one that is damaged, or too large for its type.
template <typename Number>
Number number_in(const std::string& field) {
    Number number = 0;
    std::from_chars(field.data(), field.data() + field.size(), number);
    return number;
}

Seconds time_in(const std::string& field) {
    constexpr std::chrono::microseconds longest = std::chrono::years(1);
    return std::clamp(std::chrono::microseconds(number_in<std::int64_t>(field)), {}, longest);
}

std::string time_field(Seconds time) {
    return std::to_string(std::chrono::duration_cast<std::chrono::microseconds>(time).count());
}

void read_line(Fields fields, PastRun& run) {
    const auto is = [&](std::string_view kind, std::size_t size) {
        return fields.front() == kind && fields.size() == size;
    };
    if (const auto outcome = is("test", 9) ? outcome_named(fields[2]) : std::nullopt) {
        run.modules[fields[1]].tests[fields[4]] = {
            fields[5].empty() ? fields[4] : fields[5],
            {*outcome, time_in(fields[3]), std::move(fields[6]), std::move(fields[7]), std::move(fields[8])}};
    } else if (is("changed", 4)) {
        run.modules[fields[1]].changes[fields[2]].push_back(std::move(fields[3]));
    } else if (is("pause", 3)) {
        run.modules[fields[1]].longest_pause = time_in(fields[2]);
    } else if (is("end", 3)) {
        run.duration = time_in(fields[1]);
        run.problems = number_in<std::size_t>(fields[2]);
    }
}

}  // namespace

std::optional<PastRun> read_run(const Path& file) try {
    const auto content = read_file(file);
    std::optional<PastRun> run;
    std::string_view rest = content;
    for (auto end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
        auto fields = fields_of(rest.substr(0, end));
        rest.remove_prefix(end + 1);
        if (run) {
            read_line(std::move(fields), *run);
        } else if (fields.size() == 6 && fields[0] == signature && fields[1] == version) {
            run = {file,
                   {number_in<std::uint32_t>(fields[2]), number_in<Hash>(fields[3]),
                    number_in<Hash>(fields[4]), fields[5]}};
        } else {
            break;
        }
    }
    return run;
} catch (const Error&) {
    return std::nullopt;
}

Journal::Journal(const Path& file) : path_(file), file_(file) {
    if (!file_.try_lock()) {
        throw Error(to_text(file), "that run is still going on");
    }
    // The last line may be torn. With more fields than any kind has, it can never be taken for a whole one.
    if (const auto content = read_file(file); !content.empty() && !content.ends_with('\n')) {
        write({"", "", "", "", "", "", "", "", "", ""});
    }
}

void Journal::write(std::initializer_list<std::string_view> fields) {
    constexpr std::size_t longest_field = 4096;
    std::string line;
    for (const auto field : fields) {
        for (const char c : field.substr(0, longest_field)) {
            const auto escape = special.find(c);
            line += escape == std::string_view::npos ? std::string{c} : std::string{'\\', escapes[escape]};
        }
        line += '\t';
    }
    line.back() = '\n';
    is_whole_ = is_whole_ && file_.append(line);
}

void Journal::begin(const RunHeader& header) {
    write({signature, version, std::to_string(header.time), std::to_string(header.builds),
           std::to_string(header.arguments), header.filter});
}

void Journal::add_changes(const std::string& module, const ReachedChanges& changes) {
    for (const auto& [method, reasons] : changes) {
        for (const auto& reason : reasons) {
            write({"changed", module, method, reason});
        }
    }
}

void Journal::add_result(const std::string& module, const Entry& entry) {
    const auto& result = *entry.result;
    const auto method = entry.test.full_method();
    write({"test", module, name_of(result.outcome), time_field(result.duration), entry.name,
           method == entry.name ? "" : method, result.message, result.stack,
           is_bad(result.outcome) ? result.output : ""});
}

void Journal::add_pause(const std::string& module, Seconds pause) {
    write({"pause", module, time_field(pause)});
}

void Journal::end(Seconds duration, std::size_t problems) {
    write({"end", time_field(duration), std::to_string(problems)});
}

}  // namespace testtrace
