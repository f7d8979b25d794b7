#include "baseline/migration.h"

#include <deque>
#include <nlohmann/json.hpp>

#include "baseline/record_file.h"
#include "baseline/stored_fingerprint.h"

namespace testtrace {
namespace {

/// `hashes` has the numbers in hexadecimal, with a space after the last method of each type.
Fingerprint read_version_1(std::string_view text) try {
    const auto body = nlohmann::json::parse(text);
    std::string_view hashes = body.at("hashes").get_ref<const std::string&>();
    const auto next = [&] { return take_hex<Hash>(hashes); };
    Fingerprint print{{next(), next(), next(), next(), next(), next()}};
    for (; !hashes.empty(); hashes.remove_prefix(1)) {
        auto& type = print.types.emplace_back(TypePrint{next(), next(), next(), next()});
        for (; !hashes.starts_with(' '); ++type.methods) {
            print.methods.push_back({take_hex<std::uint32_t>(hashes), next()});
        }
    }
    print.names = body.at("names");
    return print;
} catch (const nlohmann::json::exception& failure) {
    throw Error(failure.what());
}

}  // namespace

std::string migrate(std::string content) {
    if (!is_in_version(content, 1)) {
        return content;
    }
    auto records = read_records(content, 1);
    std::deque<std::string> lines;
    for (auto& record : records) {
        if (record.kind == assembly_kind) {
            record.line = lines.emplace_back(
                make_record(record.kind, record.id, {}, pack_fingerprint(read_version_1(record.body))));
        }
    }
    std::string migrated;
    lay_out(records, [&](std::span<const std::string_view> parts) {
        for (const auto part : parts) {
            migrated += part;
        }
    });
    return migrated;
}

}  // namespace testtrace
