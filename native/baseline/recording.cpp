#include "baseline/recording.h"

#include <unordered_map>

#include "support/error.h"

namespace testtrace {
namespace {

// A number is written in base 32, lowest digit first. Its last digit is from the first half of the alphabet.
constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint32_t base = 32;

void put_number(std::string& text, std::uint32_t number) {
    for (; number >= base; number /= base) {
        text += alphabet[base + number % base];
    }
    text += alphabet[number];
}

std::size_t take_number(std::string_view& text) {
    std::size_t number = 0;
    for (std::size_t weight = 1; !text.empty(); weight *= base) {
        const auto digit = alphabet.find(text.front());
        text.remove_prefix(1);
        number += digit % base * weight;
        if (digit < base) {
            return number;
        }
    }
    throw Error("a set of tests is malformed");
}

/// Takes the members of a set in rising order.
class SetWriter {
public:
    void add(std::uint32_t test) {
        if (test != end_ || text_.empty()) {
            close_run();
            put_number(text_, test - end_);
            start_ = test;
        }
        end_ = test + 1;
    }

    std::string finish() && {
        close_run();
        return std::move(text_);
    }

private:
    void close_run() {
        if (!text_.empty()) {
            put_number(text_, end_ - start_);
        }
    }

    std::string text_;
    std::uint32_t start_ = 0;
    std::uint32_t end_ = 0;
};

}  // namespace

void Recording::set_traces(std::span<const Trace> traces, std::size_t method_count) {
    std::vector<SetWriter> methods(method_count);
    std::map<Hash, SetWriter> files;
    for (std::uint32_t test = 0; test < traces.size(); ++test) {
        traces[test].methods.each([&](std::uint32_t method) { methods.at(method).add(test); });
        for (const Hash file : traces[test].files) {
            files[file].add(test);
        }
    }
    sets.clear();
    std::unordered_map<std::string, std::uint32_t> known;
    const auto number_of = [&](SetWriter& writer) {
        const auto [place, is_new] = known.try_emplace(std::move(writer).finish(), sets.size());
        if (is_new) {
            sets.push_back(place->first);
        }
        return place->second;
    };
    set_of_method.resize(method_count);
    std::ranges::transform(methods, set_of_method.begin(), number_of);
    set_of_file.clear();
    for (auto& [file, writer] : files) {
        set_of_file[file] = number_of(writer);
    }
}

Bits Recording::tests_in(std::uint32_t set) const {
    if (set >= sets.size()) {
        throw Error("a set of tests is missing");
    }
    Bits members;
    std::size_t test = 0;
    for (std::string_view rest = sets[set]; !rest.empty();) {
        test += take_number(rest);
        for (auto count = take_number(rest); count > 0; --count, ++test) {
            if (test >= tests.size()) {
                throw Error("a set names a test that is not there");
            }
            members.add(test);
        }
    }
    return members;
}

std::vector<Trace> Recording::traces() const {
    std::vector<Bits> decoded;
    decoded.reserve(sets.size());
    for (std::uint32_t set = 0; set < sets.size(); ++set) {
        decoded.push_back(tests_in(set));
    }
    std::vector<Trace> all(tests.size());
    for (std::size_t method = 0; method < set_of_method.size(); ++method) {
        decoded.at(set_of_method[method]).each([&](std::uint32_t test) { all[test].methods.add(method); });
    }
    for (const auto& entry : set_of_file) {
        decoded.at(entry.second).each([&](std::uint32_t test) { all[test].files.insert(entry.first); });
    }
    return all;
}

void Recording::absorb(const Recording& other) {
    if (other.platform != platform ||
        !std::ranges::equal(tests, other.tests, {}, &TestRecord::test, &TestRecord::test)) {
        throw Error("the recordings are of different tests or platforms");
    }
    auto ours = traces();
    auto theirs = other.traces();
    for (std::size_t test = 0; test < tests.size(); ++test) {
        // A test that is due and has a duration has failed, which no pass elsewhere makes up for.
        const auto rank = [](const TestRecord& one) {
            return std::pair(one.standing == Standing::Due && one.microseconds > 0, one.standing);
        };
        if (rank(other.tests[test]) > rank(tests[test])) {
            tests[test] = other.tests[test];
            ours[test] = std::move(theirs[test]);
        }
    }
    set_traces(ours, std::max(set_of_method.size(), other.set_of_method.size()));
}

}  // namespace testtrace
