#include "baseline/baseline.h"

#include <nlohmann/json.hpp>
#include <unordered_set>

#include "baseline/migration.h"
#include "baseline/stored_fingerprint.h"
#include "support/file_bytes.h"
#include "support/parallel.h"

namespace testtrace {
namespace {

using Json = nlohmann::json;

// Long strings of packed hashes keep JSON from being the cost of reading or writing.

std::string dump(const Json& body) {
    return body.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Hands a record's body to `read`, and turns the JSON library's complaints into ours.
template <typename Read>
auto read_body(const Record& record, Read read) try {
    return read(Json::parse(record.body));
} catch (const Json::exception& failure) {
    throw Error(failure.what());
}

std::string_view text_at(const Json& body, const char* key) {
    return body.at(key).get_ref<const std::string&>();
}

template <typename File>
Json pack(const std::vector<File>& files) {
    std::string hashes;
    auto paths = Json::array();
    for (const auto& file : files) {
        paths.push_back(file.path);
        put_hex(hashes, file.hash);
        if constexpr (std::is_same_v<File, OutputFile>) {
            hashes += static_cast<char>(file.role);
        }
    }
    return {{"paths", std::move(paths)}, {"hashes", std::move(hashes)}};
}

template <typename File>
std::vector<File> unpack_files(const Json& body) {
    auto hashes = text_at(body, "hashes");
    std::vector<File> files;
    for (const auto& path : body.at("paths")) {
        auto& file = files.emplace_back();
        file.path = path.get<std::string>();
        file.hash = take_hex<Hash>(hashes);
        if constexpr (std::is_same_v<File, OutputFile>) {
            file.role = Role{hashes.at(0)};
            hashes.remove_prefix(1);
        }
    }
    return files;
}

Json pack(const Recording& recording) {
    std::string tests;
    for (const auto& [test, standing, microseconds, filter] : recording.tests) {
        put_hex(tests, test);
        put_hex(tests, microseconds);
        put_hex(tests, filter);
        tests += static_cast<char>(standing);
    }
    std::string files;
    for (const auto& [file, set] : recording.set_of_file) {
        put_hex(files, file);
        put_hex(files, set);
    }
    return {{"platform", recording.platform},     {"tests", tests}, {"sets", recording.sets},
            {"methods", recording.set_of_method}, {"files", files}, {"assemblies", recording.first_method}};
}

Recording unpack_recording(const Json& body) {
    // The library would convert any number, and a large real one with undefined behaviour.
    for (const auto* key : {"methods", "assemblies"}) {
        for (const auto& number : body.at(key)) {
            if (!number.is_number_unsigned() || number.get<std::uint64_t>() > UINT32_MAX) {
                throw Error("a recording has a malformed number");
            }
        }
    }
    Recording recording{.platform = body.at("platform"),
                        .sets = body.at("sets").get<std::vector<std::string>>(),
                        .set_of_method = body.at("methods").get<std::vector<std::uint32_t>>()};
    body.at("assemblies").get_to(recording.first_method);
    for (auto tests = text_at(body, "tests"); !tests.empty(); tests.remove_prefix(1)) {
        recording.tests.push_back({.test = take_hex<Hash>(tests),
                                   .microseconds = take_hex<std::uint32_t>(tests),
                                   .filter = take_hex<std::uint32_t>(tests)});
        recording.tests.back().standing = Standing{tests.at(0)};
    }
    for (auto files = text_at(body, "files"); !files.empty();) {
        const auto file = take_hex<Hash>(files);
        recording.set_of_file[file] = take_hex<std::uint32_t>(files);
    }
    return recording;
}

SectionName unpack_name(const Json& body) {
    return {body.at("project"), body.at("assembly"), body.at("framework"), body.at("configuration")};
}

std::string describe(const SectionName& name) {
    return (name.assembly.empty() ? "a folder" : name.assembly) +
           (name.framework.empty() ? "" : " on " + name.framework) +
           (name.configuration.empty() ? "" : " in " + name.configuration);
}

}  // namespace

Hash id_of(const SectionName& name) {
    return hash_all(0, name.project, name.assembly, name.framework, name.configuration);
}

Baseline::Baseline(const Path& path) : file_(migrate(read_file(path))), records_(read_records(file_)) {
    for (const auto& one : records_) {
        by_id_.emplace(one.id, &one);
    }
}

const Record& Baseline::record(Hash id) const {
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) {
        throw Error("a record is missing");
    }
    return *found->second;
}

/// A project and its bare output folder are the same build, under two names.
const Record& Baseline::closest_section(const SectionName& name) const {
    std::vector<const Record*> matches;
    std::string others;
    for (const auto& one : records_) {
        if (one.kind != section_kind) {
            continue;
        }
        const auto stored = read_body(one, unpack_name);
        const bool same_project = stored.project.empty() || name.project.empty() ||
                                  file_name(stored.project) == file_name(name.project);
        if (!same_project || stored.assembly != name.assembly) {
            continue;
        }
        if (stored.framework == name.framework && stored.configuration == name.configuration) {
            matches.push_back(&one);
        } else {
            others = ", only " + describe(stored);
        }
    }
    if (matches.size() != 1) {
        throw ForeignBaseline(matches.empty() ? "it does not hold " + describe(name) + others
                                              : "it holds several projects that build " + describe(name));
    }
    return *matches.front();
}

bool Baseline::has_section_for(const SectionName& name) const try {
    return by_id_.contains(id_of(name)) || closest_section(name).kind == section_kind;
} catch (const ForeignBaseline&) {
    return false;
}

Section Baseline::section_for(const SectionName& name) const {
    return read_section(by_id_.contains(id_of(name)) ? record(id_of(name)) : closest_section(name));
}

std::vector<Section> Baseline::sections() const {
    std::vector<Section> all;
    for (const auto& one : records_) {
        if (one.kind == section_kind) {
            all.push_back(read_section(one));
        }
    }
    return all;
}

Section Baseline::read_section(const Record& stored) const {
    return read_body(stored, [&](const Json& body) {
        Section section{unpack_name(body), unpack_files<OutputFile>(body.at("files"))};
        section.inputs = unpack_files<HashedFile>(body.at("inputs"));
        if (auto id = text_at(body, "repository"); !id.empty()) {
            section.repository = read_body(record(take_hex<Hash>(id)), unpack_files<HashedFile>);
        }
        for (auto tests = text_at(body, "tests"); !tests.empty();) {
            section.tests.push_back(take_hex<Hash>(tests));
        }
        if (auto id = text_at(body, "recording"); !id.empty()) {
            section.recording = read_body(record(take_hex<Hash>(id)), unpack_recording);
        }
        return section;
    });
}

Fingerprint Baseline::fingerprint(Hash file) const {
    return unpack_fingerprint(record(file).body);
}

void BaselineWriter::add(const Section& section, std::span<const OwnAssembly> own) {
    std::vector<std::pair<const OwnAssembly*, std::string*>> missing;
    for (const auto& assembly : own) {
        if (const auto [place, is_new] = lines_.try_emplace(assembly.hash); is_new) {
            missing.emplace_back(&assembly, &place->second);
        }
    }
    parallel_for(missing.size(), [&](std::size_t index) {
        const auto [assembly, line] = missing[index];
        *line = make_record(assembly_kind, assembly->hash, {},
                            pack_fingerprint(fingerprint_of(*assembly->image)));
    });

    add_section(section);
}

void BaselineWriter::add(const Section& section, const Baseline& source) {
    for (const auto& file : section.files) {
        if (file.role == Role::Own) {
            lines_[file.hash] = source.record(file.hash).line;
        }
    }
    add_section(section);
}

void BaselineWriter::add_section(const Section& section) {
    std::vector<Hash> uses;
    for (const auto& file : section.files) {
        if (file.role == Role::Own) {
            uses.push_back(file.hash);
        }
    }
    const auto add_part = [&](std::string_view kind, const auto& part) {
        std::string id;
        if (part) {
            const auto body = dump(pack(*part));
            uses.push_back(hash_of(body));
            put_hex(id, uses.back());
            lines_[uses.back()] = make_record(kind, uses.back(), {}, body);
        }
        return id;
    };
    const auto repository = add_part("repository", section.repository);
    const auto recording = add_part("recording", section.recording);
    std::string tests;
    for (const Hash test : section.tests) {
        put_hex(tests, test);
    }
    const auto& name = section.name;
    const Json body{{"project", name.project},      {"assembly", name.assembly},
                    {"framework", name.framework},  {"configuration", name.configuration},
                    {"files", pack(section.files)}, {"inputs", pack(section.inputs)},
                    {"repository", repository},     {"tests", tests},
                    {"recording", recording}};
    lines_[id_of(name)] = make_record(section_kind, id_of(name), uses, dump(body));
}

std::vector<Record> BaselineWriter::records() const {
    std::vector<Record> all;
    all.reserve(lines_.size());
    for (const auto& [id, line] : lines_) {
        all.push_back(parse_record(line));
    }
    return all;
}

namespace {

/// Drops the records that no section uses, and orders the rest, so that equal builds give equal files.
void write_used(const Path& path, std::vector<Record> records) {
    std::unordered_set<Hash> used;
    for (const auto& record : records) {
        for (auto uses = record.uses; !uses.empty();) {
            used.insert(take_hex<Hash>(uses));
        }
    }
    std::erase_if(records,
                  [&](const auto& one) { return one.kind != section_kind && !used.contains(one.id); });
    std::ranges::sort(records, {}, [](const auto& one) { return std::pair(one.kind, one.id); });
    lay_out(records, [&](auto parts) { replace_file(path, parts); });
}

/// A baseline that is damaged or in a later format has nothing to keep.
std::vector<Record> sound_records(std::string& content) try {
    content = migrate(std::move(content));
    return read_records(content);
} catch (const Error&) {
    return {};
}

}  // namespace

void BaselineWriter::reuse(const Path& path) {
    auto content = is_regular_file(path) ? read_file(path) : std::string();
    for (const auto& record : sound_records(content)) {
        if (record.kind == assembly_kind) {
            lines_.try_emplace(record.id, record.line);
        }
    }
}

void BaselineWriter::replace(const Path& path) const {
    write_used(path, records());
}

void BaselineWriter::merge_into(const Path& path, bool overwrite) const {
    const auto folder = weakly_canonical(absolute(path)).parent_path();
    create_directories(folder);
    const FolderLock lock(folder);
    auto existing = exists(path) ? read_file(path) : std::string();
    auto first = records();
    auto second = sound_records(existing);
    if (!overwrite) {
        first.swap(second);
    }
    first.insert(first.end(), second.begin(), second.end());
    std::ranges::stable_sort(first, {}, &Record::id);
    first.erase(std::ranges::unique(first, {}, &Record::id).begin(), first.end());
    write_used(path, std::move(first));
}

}  // namespace testtrace
