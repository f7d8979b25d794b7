#include "select/shard.h"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <ranges>

#include "select/merge.h"
#include "support/balance.h"
#include "support/hash.h"

namespace testtrace {
namespace {

using Piece = std::vector<TestChoice*>;

/// In seconds. Zero if no test has a duration.
double average_time(const TestAssembly& assembly) {
    double sum = 0;
    double count = 0;
    for (const auto& test : assembly.tests) {
        sum += test.microseconds / 1e6;
        count += test.microseconds > 0 ? 1 : 0;
    }
    return count == 0 ? 0 : sum / count;
}

double time_of(const TestChoice& test, double average) {
    return test.microseconds > 0 ? test.microseconds / 1e6 : average;
}

Hash divide(TestAssembly& assembly, Shard shard) {
    const double average = std::max(average_time(assembly), 1e-6);
    const auto weigh = [&](const Piece& piece) {
        return std::accumulate(piece.begin(), piece.end(), 0.0,
                               [&](double sum, const auto* test) { return sum + time_of(*test, average); });
    };
    // A class shares its fixtures, so it stays whole unless it is more than a fair share.
    std::map<std::string, Piece> classes;
    double total = 0;
    for (auto& test : assembly.tests | std::views::filter(&TestChoice::selected)) {
        classes[test.is_linked ? "" : test.name.full_type()].push_back(&test);
        total += time_of(test, average);
    }
    std::vector<Piece> pieces;
    for (auto& [name, tests] : classes) {
        if (name.empty() || weigh(tests) <= total / static_cast<double>(shard.count)) {
            pieces.push_back(std::move(tests));
        } else {
            std::ranges::transform(tests, std::back_inserter(pieces), [](auto* test) { return Piece{test}; });
        }
    }
    std::vector<double> weights(pieces.size());
    std::ranges::transform(pieces, weights.begin(), weigh);
    const auto parts = balance(weights, shard.count);

    // Each assembly starts at another shard, or the first would get all the small selections.
    const auto start = hash_of(assembly.name) % shard.count;
    Hash split = 0;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        for (auto* test : pieces[index]) {
            split = hash_all(split, test->name.full_name(), parts[index]);
            test->selected = (start + parts[index]) % shard.count + 1 == shard.number;
        }
    }
    return split;
}

}  // namespace

Shard::Shard(std::string_view option, std::string_view text) {
    const auto parts = split(text, "/");
    const auto read = [](std::string_view digits, std::size_t& value) {
        const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return failure == std::errc() && end == digits.data() + digits.size();
    };
    if (parts.size() != 2 || !read(parts[0], number) || !read(parts[1], count) || number < 1 ||
        number > count) {
        throw UsageError(fmt::format("{} is '{}'; it must be like 2/8, counting from 1", option, text));
    }
}

void keep_shard(Selection& selection, Shard shard) {
    if (const auto& notice = selection.run_everything) {
        if (!lists_every_test(selection) || notice->code < Code::RunnerChanged) {
            return;
        }
        selection.remark = notice->line();
        selection.run_everything.reset();
    }
    Hash split = shard.count;
    for (auto& assembly : selection.assemblies) {
        split = combine(split, divide(assembly, shard));
    }
    selection.shard = fmt::format("{}/{}", shard.number, shard.count);
    selection.split = static_cast<std::uint32_t>(split);
}

double expected_seconds(const TestAssembly& assembly, bool selected) {
    const double average = average_time(assembly);
    double sum = 0;
    for (const auto& test : assembly.tests) {
        sum += test.selected == selected ? time_of(test, average) : 0;
    }
    return sum;
}

}  // namespace testtrace
