#include "report/source_lines.h"

namespace testtrace {
namespace {

std::string shorten(const std::string& path) {
    const auto here = to_text(std::filesystem::current_path() / "");
    return path.starts_with(here) ? path.substr(here.size()) : path;
}

}  // namespace

std::string SourceLines::locate(const Path& assembly, Row method) try {
    const auto [entry, is_new] = opened_.try_emplace(assembly);
    auto& [image, pdb] = entry->second;
    if (is_new) {
        image = Assembly::open(assembly);
        pdb = image ? Pdb::open(*image) : nullptr;
    }
    if (!pdb) {
        return "";
    }
    const Row move_next = pdb->move_next_of(method);
    const auto points = pdb->sequence_points(move_next != 0 ? move_next : method);
    return points.empty() ? ""
                          : shorten(pdb->document_name(points.front().document)) + ":" +
                                std::to_string(points.front().start.line);
} catch (const Error&) {
    return "";  // The chain is of use without its lines.
}

}  // namespace testtrace
