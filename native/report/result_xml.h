// What the TRX and the JUnit file have in common.
#pragma once

#include <functional>
#include <pugixml.hpp>

#include "supervise/module.h"

namespace testtrace {

/// With a `?` for each byte that is not UTF-8 or that XML cannot hold. Tests write anything.
std::string legal_xml(std::string_view text);

using XmlAttributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes = {});
/// Adds nothing for an empty text.
void add_text(pugi::xml_node parent, const char* name, const std::string& text);
std::string xml_text(const pugi::xml_document& document);

/// Visits each test that has a result, and each problem as a failed test.
void for_each_result(const Module& module, const std::function<void(const Entry&)>& visit);

}  // namespace testtrace
