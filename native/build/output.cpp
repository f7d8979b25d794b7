#include "build/output.h"

#include "build/deps_json.h"
#include "build/runner_files.h"
#include "build/stamps.h"
#include "image/attribute_value.h"
#include "support/file_bytes.h"
#include "support/parallel.h"
#include "support/text.h"

namespace testtrace {
namespace {

constexpr std::string_view deps_suffix = ".deps.json";

Hash hash_resources(const Assembly& satellite) {
    Hash hash = 1;
    for (const auto resource : all<ManifestResource>(satellite.metadata())) {
        hash = hash_all(hash, resource.name(), resource.is_embedded() ? satellite.content(resource) : "");
    }
    return hash;
}

std::string assembly_attribute(const Assembly& assembly, std::string_view name) {
    for (const auto attribute : assembly.attributes(assembly.definition().token())) {
        if (assembly.attribute_name(attribute).name == name) {
            const auto parts = decode_attribute(assembly, attribute);
            return parts && !parts->empty() ? std::string(parts->front().bytes) : "";
        }
    }
    return "";
}

/// Gives each file of one folder its role and hash.
class Reader {
public:
    explicit Reader(const BuildLocation& build) : build_(build), paths_(list_files(build.output)) {
        const Exclusions excluded(build.output, build.not_inputs);
        std::erase_if(paths_, [&](const auto& path) { return excluded.has(path); });
        output_.folder = build.output;
        output_.name = build.test_assembly.empty() ? application_name() : stem_of(build.test_assembly);
        if (const auto listing = output_.name + std::string(deps_suffix); has(listing)) {
            dependencies_ = read_deps_json(build.output / to_path(listing));
        }
        if (!build.test_assembly.empty() && !has(build.test_assembly)) {
            throw Error(to_text(build.output / to_path(build.test_assembly)), "there is no such file");
        }
    }

    Output read() && {
        std::vector<Entry> entries(paths_.size());
        parallel_for(paths_.size(), [&](std::size_t index) { entries[index] = read_entry(paths_[index]); });
        output_.project_names = std::move(dependencies_.project_names);
        for (auto& [file, image] : entries) {
            if (image) {
                describe(file.path, *image);
                output_.own.push_back({file.path, file.hash, std::move(image)});
            }
            if (!file.path.empty()) {
                output_.files.push_back(std::move(file));
            }
        }
        return std::move(output_);
    }

private:
    struct Entry {
        OutputFile file;  ///< Without a path if it is no input.
        std::unique_ptr<Assembly> image;
    };

    [[nodiscard]] bool has(const std::string& path) const { return std::ranges::binary_search(paths_, path); }

    /// Referenced programs bring a deps.json of their own, but the application's lists all that they do.
    [[nodiscard]] std::string application_name() const {
        std::pair<std::uintmax_t, std::string> largest;
        for (const auto& path : paths_) {
            if (folder_of(path).empty() && path.ends_with(deps_suffix)) {
                largest = std::max(largest, {file_size(build_.output / to_path(path)),
                                             path.substr(0, path.size() - deps_suffix.size())});
            }
        }
        return largest.second;
    }

    /// Symbols, launchers and dependency lists say nothing that the other files do not.
    [[nodiscard]] bool is_derived(const std::string& path) const {
        const auto without = [&](std::string_view suffix) {
            return path.substr(0, path.size() - (path.ends_with(suffix) ? suffix.size() : 0));
        };
        if (path.ends_with(".pdb")) {
            return has(without(".pdb") + ".dll") || has(without(".pdb") + ".exe");
        }
        return path.ends_with(deps_suffix)
                   ? folder_of(path).empty()
                   : has(without(".exe") + ".runtimeconfig.json") && has(without(".exe") + ".dll");
    }

    [[nodiscard]] Entry read_entry(const std::string& path) const {
        if (is_derived(path) || is_left_by_test_run(path)) {
            return {};
        }
        const auto location = build_.output / to_path(path);
        const auto role = role_by_name(path);
        if (!role) {
            return read_unclaimed(path, location);
        }
        const auto hash = role == Role::Data && is_web_manifest(file_name(path))
                              ? hash_web_manifest(to_text(location), read_file(location))
                              : hash_file(location);
        return hash ? Entry{{{path, *hash}, *role}} : Entry();
    }

    /// Nothing for a binary that no package or runner has claimed, whose content must tell.
    [[nodiscard]] std::optional<Role> role_by_name(const std::string& path) const {
        if (!matches_any({"*.dll", "*.exe"}, path)) {
            return matches_any({"*.so", "*.so.*", "*.dylib"}, path)                   ? Role::Native
                   : folder_of(path).empty() && is_runner_setting(path, output_.name) ? Role::Runner
                                                                                      : Role::Data;
        }
        const auto name = assembly_name_of(path);
        if (name != output_.name && is_runner_assembly(name)) {
            return Role::Runner;
        }
        const auto listed = dependencies_.from_package.find(lower_case(path));
        const bool is_package =
            listed != dependencies_.from_package.end() ? listed->second : is_named_package(name);
        return is_package ? std::optional(Role::Package) : std::nullopt;
    }

    [[nodiscard]] Entry read_unclaimed(const std::string& path, const Path& location) const {
        auto content = read_file(location);
        Entry entry{{{path, hash_of(content)}}};
        const bool promised =
            dependencies_.from_package.contains(lower_case(path)) || path == build_.test_assembly;
        try {
            read_binary(entry, location, std::move(content), promised);
        } catch (const Error&) {
            // A file that nothing lists may be damaged on purpose, as test data.
            if (promised) {
                throw;
            }
            entry.file.role = Role::Data;
        }
        return entry;
    }

    void read_binary(Entry& entry, const Path& location, std::string content, bool promised) const {
        auto& file = entry.file;
        const auto location_text = to_text(location);
        if (const Source source{location_text, content}; !PeFile(source).is_managed()) {
            file.role = Role::Native;
            return;
        }
        auto image = std::make_unique<Assembly>(location, std::move(content));
        if (!image->definition().culture().empty()) {
            file.role = Role::Satellite;
            file.hash = hash_resources(*image);
        } else if (!promised && !folder_of(file.path).empty() && !has_symbols(file.path, *image)) {
            file.role = Role::Data;
        } else if (image->pe().is_mixed_mode() || is_left_out(*image)) {
            file.role = Role::Package;
        } else {
            file.role = Role::Own;
            entry.image = std::move(image);
        }
    }

    [[nodiscard]] bool is_named_package(std::string_view name) const {
        return std::ranges::find(build_.package_assemblies, name) != build_.package_assemblies.end();
    }

    [[nodiscard]] bool has_symbols(const std::string& path, const Assembly& image) const {
        return has(path.substr(0, path.rfind('.')) + ".pdb") ||
               std::ranges::count(image.pe().debug_entries(), DebugEntry::EmbeddedPdb, &DebugEntry::type) > 0;
    }

    /// The user's choice never applies to an assembly that may hold tests, which would then go unseen.
    [[nodiscard]] bool is_left_out(const Assembly& image) const {
        const bool chosen =
            build_.include_assemblies.empty() || matches_any(build_.include_assemblies, image.name());
        return (!chosen || matches_any(build_.exclude_assemblies, image.name())) &&
               std::ranges::none_of(all<AssemblyRef>(image.metadata()),
                                    [](auto reference) { return is_runner_assembly(reference.name()); });
    }

    void describe(std::string_view path, const Assembly& image) {
        output_.project_names.emplace_back(image.name());
        if (folder_of(path).empty() && stem_of(path) == output_.name) {
            const auto platform = assembly_attribute(image, "TargetPlatformAttribute");
            output_.framework = assembly_attribute(image, "TargetFrameworkAttribute");
            output_.framework += platform.empty() ? "" : "," + platform;
            output_.configuration = assembly_attribute(image, "AssemblyConfigurationAttribute");
        }
    }

    const BuildLocation& build_;
    std::vector<std::string> paths_;
    Dependencies dependencies_;
    Output output_;
};

}  // namespace

Output read_output(const BuildLocation& build) {
    return Reader(build).read();
}

std::string_view assembly_name_of(std::string_view path) {
    const auto stem = stem_of(path);
    return stem.ends_with(".resources") ? stem_of(stem) : stem;
}

}  // namespace testtrace
