#include "image/attribute_value.h"

#include "image/signature.h"

namespace testtrace {
namespace {

// Type tags that occur only in attribute values.
constexpr Element type_tag{0x50};
constexpr Element boxed_tag{0x51};
constexpr Element enum_tag{0x55};

struct ValueType {
    Element element = boxed_tag;
    bool array = false;
};

class Decoder {
public:
    Decoder(const Assembly& assembly, CustomAttribute attribute, std::size_t enum_width)
        : assembly_(assembly),
          constructor_(attribute.constructor()),
          value_(attribute.value()),
          enum_width_(enum_width) {}

    std::vector<AttributePart> decode() {
        if (value_.done()) {
            return {};
        }
        auto signature = constructor_.is(Table::MethodDef)
                             ? assembly_.method(constructor_.row()).signature()
                             : MemberRef(assembly_.metadata(), constructor_.row()).signature();
        const auto parameters = read_header(signature).parameters();
        skip_type(signature);
        value_.skip(2);
        for (std::uint32_t index = 0; index < parameters; ++index) {
            read_value(declared_type(signature), 0);
        }
        for (auto named = value_.u16(); named > 0; --named) {
            value_.skip(1);
            const auto type = tagged_type();
            member_ = value_.take(read_compressed(value_));
            read_value(type, 0);
        }
        if (!value_.done()) {
            value_.fail("an attribute has bytes left over");
        }
        return std::move(parts_);
    }

private:
    /// From the constructor's signature.
    ValueType declared_type(Cursor& signature) const {
        Element element{signature.u8()};
        const bool array = element == Element::Vector;
        element = array ? Element{signature.u8()} : element;
        if (element == Element::TypeVariable) {
            auto type = type_argument(read_compressed(signature));
            const bool argument_is_array = Element{type.peek()} == Element::Vector;
            return {plain_type(Element{type.skip(argument_is_array ? 1 : 0).u8()}, type),
                    array || argument_is_array};
        }
        return {plain_type(element, signature), array};
    }

    static Element plain_type(Element element, Cursor& signature) {
        if (element == Element::Class || element == Element::ValueType) {
            read_type_token(signature);
            return element == Element::Class ? type_tag : enum_tag;
        }
        return element == Element::Object ? boxed_tag : element;
    }

    [[nodiscard]] Cursor type_argument(std::uint32_t index) const {
        auto instance =
            TypeSpec(assembly_.metadata(), assembly_.declaring_type(constructor_).row()).signature();
        read_type_token(instance.skip(2));
        read_compressed(instance);
        for (; index > 0; --index) {
            skip_type(instance);
        }
        return instance;
    }

    /// From the value itself.
    ValueType tagged_type() {
        ValueType type{Element{frame(1).u8()}};
        if (type.element == Element::Vector) {
            type = {Element{frame(1).u8()}, true};
        }
        if (type.element == enum_tag) {
            read_text(AttributePart::Type);
        }
        return type;
    }

    void read_value(ValueType type, int depth) {
        constexpr std::uint32_t null_array = 0xFFFFFFFF;
        if (depth > nesting_limit) {
            value_.fail("an attribute is nested too deeply");
        }
        if (type.array) {
            for (auto count = frame(4).u32(); count != 0 && count != null_array; --count) {
                read_value({type.element}, depth + 1);
            }
        } else if (type.element == boxed_tag) {
            read_value(tagged_type(), depth + 1);
        } else if (type.element == Element::String || type.element == type_tag) {
            read_text(type.element == type_tag ? AttributePart::Type : AttributePart::String);
        } else {
            parts_.push_back({AttributePart::Value, member_, value_.take(width_of(type.element))});
        }
    }

    void read_text(AttributePart::Kind kind) {
        constexpr std::uint8_t null_text = 0xFF;
        if (value_.peek() == null_text) {
            frame(1);
        } else {
            parts_.push_back({kind, member_, value_.take(read_compressed(value_))});
        }
    }

    Cursor frame(std::size_t size) {
        const auto part = value_.part(size);
        parts_.push_back({AttributePart::Frame, member_, part.rest()});
        return part;
    }

    [[nodiscard]] std::size_t width_of(Element element) const {
        if (element == enum_tag) {
            return enum_width_;
        }
        const auto width = primitive_width(element);
        if (width == 0) {
            value_.fail("an attribute has an argument of an unknown type");
        }
        return width;
    }

    const Assembly& assembly_;
    Token constructor_;
    Cursor value_;
    std::size_t enum_width_;
    std::string_view member_;
    std::vector<AttributePart> parts_;
};

}  // namespace

std::optional<std::vector<AttributePart>> decode_attribute(const Assembly& assembly,
                                                           CustomAttribute attribute) {
    for (const std::size_t enum_width : {4U, 1U, 2U, 8U}) {
        try {
            return Decoder(assembly, attribute, enum_width).decode();
        } catch (const Error&) {
            continue;
        }
    }
    return std::nullopt;
}

}  // namespace testtrace
