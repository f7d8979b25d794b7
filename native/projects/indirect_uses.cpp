#include "projects/indirect_uses.h"

#include <pugixml.hpp>

#include "projects/paths.h"
#include "support/text.h"

namespace testtrace {

std::vector<IndirectUse> indirect_uses(const Path& root, const Listing& listing) {
    std::vector<IndirectUse> uses;
    const auto add = [&](const Path& user, std::string_view written) {
        uses.push_back({to_text(user), join_path(to_text(user.parent_path()), written)});
    };
    std::error_code unreadable;
    for (const auto& link : listing.links) {
        if (const auto target = read_symlink(root / to_path(link), unreadable); !unreadable) {
            add(root / to_path(link), to_text(target));
        }
    }
    for (const auto& name : listing.files) {
        if (name.size() < 5 || !matches_wildcard(".resx", std::string_view(name).substr(name.size() - 5))) {
            continue;
        }
        // One that is not well formed fails the build of its project, whatever it embeds.
        pugi::xml_document document;
        document.load_file((root / to_path(name)).c_str());
        for (const auto data : document.document_element().children("data")) {
            // The value is `path;type;encoding`.
            const auto parts = split(data.child_value("value"), ";\"");
            if (contains(data.attribute("type").value(), "ResXFileRef") && !parts.empty()) {
                add(root / to_path(name), parts.front());
            }
        }
    }
    return uses;
}

}  // namespace testtrace
