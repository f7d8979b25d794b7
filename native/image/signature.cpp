#include "image/signature.h"

#include <utility>

namespace testtrace {
namespace {

/// Turns prefix order into text, by keeping what each unfinished type still has to print.
class TypeWriter : public TypeVisitor {
public:
    TypeWriter(const Assembly& assembly, std::string& text) : assembly_(assembly), text_(text) {}

    void element(Element kind, std::uint32_t detail) {
        static constexpr std::array primitives{"void", "bool", "char", "sbyte", "byte",  "short",  "ushort",
                                               "int",  "uint", "long", "ulong", "float", "double", "string"};
        switch (kind) {
        case Element::GenericInstance:
            return open_.push_back({detail + 1, "<", ">"});
        case Element::FunctionPointer:
            text_ += "delegate*<";
            return open_.push_back({detail, ", ", ">"});
        case Element::RequiredModifier:
        case Element::OptionalModifier:
            modifier_ = true;
            return;
        case Element::Vector:
            return open_.push_back({1, "", "[]"});
        case Element::Pointer:
            return open_.push_back({1, "", "*"});
        case Element::ByRef:
            return open_.push_back({1, "", "&"});
        case Element::Array:
            return open_.push_back({1, "", "[,]"});
        case Element::Sentinel:
        case Element::Pinned:
            return;
        case Element::Object:
            return finish("object");
        case Element::IntPtr:
            return finish("nint");
        case Element::UIntPtr:
            return finish("nuint");
        case Element::TypedByRef:
            return finish("TypedReference");
        default:
            return finish(primitives.at(static_cast<std::size_t>(kind) - 1));
        }
    }

    void named(Token type, bool /*argument*/) {
        if (!std::exchange(modifier_, false)) {
            const auto name = assembly_.type_name(type).name;
            finish(name.substr(0, name.find('`')));
        }
    }

    void variable(Element kind, std::uint32_t index) {
        finish((kind == Element::TypeVariable ? "T" : "M") + std::to_string(index));
    }

private:
    struct Open {
        std::uint32_t parts;
        std::string_view separator;
        std::string_view closer;
    };

    void finish(std::string_view name) {
        text_ += name;
        while (!open_.empty() && --open_.back().parts == 0) {
            text_ += open_.back().closer;
            open_.pop_back();
        }
        if (!open_.empty()) {
            text_ += std::exchange(open_.back().separator, ", ");
        }
    }

    const Assembly& assembly_;
    std::string& text_;
    std::vector<Open> open_;
    bool modifier_ = false;
};

}  // namespace

std::string describe_parameters(const Assembly& assembly, Cursor signature) {
    const auto count = read_header(signature).parameters();
    skip_type(signature);
    std::string text = "(";
    for (std::uint32_t index = 0; index < count; ++index) {
        text += index == 0 ? "" : ", ";
        TypeWriter writer(assembly, text);
        walk_type(signature, writer);
    }
    return text + ")";
}

}  // namespace testtrace
