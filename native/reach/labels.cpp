#include "reach/labels.h"

namespace testtrace {
namespace {

std::string label_of_reference(Program& program, Unit& unit, Token token) {
    const auto& image = *unit.image;
    token = token.is(Table::MethodSpec) ? MethodSpec(image.metadata(), token.row()).method() : token;
    // An own method has a node of its own.
    if (!token.is(Table::MemberRef) || program.type(unit, image.declaring_type(token)).is_own()) {
        return "";
    }
    const MemberRef member(image.metadata(), token.row());
    return image.full_name(member.parent()).append(".").append(member.name());
}

}  // namespace

std::string name_of(MethodId method) {
    return method.image().full_name(owner_of(method).token()).append(".").append(method.get().name());
}

std::string label_of(Program& program, const Node& node) {
    const auto type = [&](const char* phrase) {
        return phrase + node.unit->image->full_name(node.type().token());
    };
    const auto assembly = [&](const char* phrase) { return phrase + node.unit->name; };
    switch (node.fact) {
    case Fact::Runs:
    case Fact::CallsSlot:
        return name_of(node.method()) +
               describe_parameters(*node.unit->image, node.method().get().signature());
    case Fact::Touches:
        return type("the type ");
    case Fact::Creates:
        return type("an instance of ");
    case Fact::ReadsMetadata:
        return type("the declarations in ");
    case Fact::ReadsMethods:
        return type("the methods of ");
    case Fact::ReadsAttributes:
        return type("the attributes in ");
    case Fact::ReadsFields:
        return type("the fields of ");
    case Fact::Proxies:
        return type("a proxy of ");
    case Fact::Loads:
        return assembly("the assembly ");
    case Fact::Scans:
        return assembly("the types in ");
    case Fact::ReadsAssemblyAttributes:
        return assembly("the attributes of ");
    case Fact::ReadsResources:
        return assembly("the resources of ");
    case Fact::ReadsCode:
    case Fact::OpensFile:
        return assembly("the file of ");
    case Fact::DependsOn:
    case Fact::UsesLibrary:
        return assembly("the library ");
    case Fact::References:
        return label_of_reference(program, *node.unit, Token(node.subject));
    case Fact::Attribute:
        return std::string("the attribute ")
            .append(node.unit->image->attribute_name({node.unit->image->metadata(), node.subject}).name);
    case Fact::Has:
        return std::string(describe(static_cast<Power>(node.subject)).phrase);
    default:
        return "";
    }
}

}  // namespace testtrace
