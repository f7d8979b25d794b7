#pragma once

#include <memory>
#include <string>
#include <vector>

#include "image/pe_file.h"
#include "image/rows.h"
#include "support/files.h"
#include "support/lists.h"

namespace testtrace {

/// How deep types and signatures may nest. Anything deeper is refused, which also ends cycles.
inline constexpr int nesting_limit = 200;

struct TypeName {
    std::string_view name_space;
    std::string_view name;

    bool operator==(const TypeName&) const = default;
};

/// A managed assembly on disk, with the back references that its tables lack. Safe to read from many threads.
class Assembly {
public:
    /// Null for a file that is not a managed PE image. Throws Error for one that is malformed.
    static std::unique_ptr<Assembly> open(const Path& path);

    Assembly(const Path& path, std::string file);
    Assembly(const Assembly&) = delete;
    Assembly& operator=(const Assembly&) = delete;
    ~Assembly() = default;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string_view bytes() const { return source_.bytes; }
    [[nodiscard]] const PeFile& pe() const { return pe_; }
    [[nodiscard]] const Metadata& metadata() const { return metadata_; }
    [[nodiscard]] AssemblyDef definition() const { return {metadata_, 1}; }
    [[nodiscard]] std::string_view name() const { return definition().name(); }

    [[nodiscard]] TypeDef type(Row row) const { return {metadata_, row}; }
    [[nodiscard]] MethodDef method(Row row) const { return {metadata_, row}; }

    /// The type that declares a MethodDef or a Field.
    [[nodiscard]] Row owner(Token member) const {
        const auto& owners = member.is(Table::Field) ? field_owners_ : method_owners_;
        if (member.row() >= owners.size() || owners[member.row()] == 0) {
            metadata_.fail("a member belongs to no type");
        }
        return owners[member.row()];
    }
    /// The type around a nested one, or 0.
    [[nodiscard]] Row enclosing(Row type) const { return types_.at(type).enclosing; }
    /// With 0, the outermost types.
    [[nodiscard]] std::span<const Row> nested(Row type) const { return nested_[type]; }
    /// The MethodDef of its static constructor, or 0.
    [[nodiscard]] Row initializer(Row type) const { return types_.at(type).initializer; }

    [[nodiscard]] auto properties(Row type) const {
        return handles<Property>(metadata_, types_.at(type).properties);
    }
    [[nodiscard]] auto events(Row type) const { return handles<EventDef>(metadata_, types_.at(type).events); }
    [[nodiscard]] auto attributes(Token owner) const { return rows_of<CustomAttribute>(metadata_, owner); }

    /// The TypeDef or TypeRef itself, or the generic type that a TypeSpec instantiates. Otherwise none.
    [[nodiscard]] Token named_type(Token type) const;
    /// The type of a MethodDef, a Field or a MemberRef, which may be a TypeSpec.
    [[nodiscard]] Token declaring_type(Token member) const;
    /// The innermost name of `named_type(type)`, which has no namespace if it is nested.
    [[nodiscard]] TypeName type_name(Token type) const;
    /// ``Namespace.Outer+Inner`1``
    [[nodiscard]] std::string full_name(Token type) const;

    [[nodiscard]] TypeName attribute_name(CustomAttribute attribute) const {
        return type_name(declaring_type(attribute.constructor()));
    }
    [[nodiscard]] bool has_attribute(Token owner, std::string_view name) const;

    [[nodiscard]] bool is_enum(Row type) const { return types_.at(type).kind == Kind::Enum; }
    [[nodiscard]] bool is_value_type(Row type) const { return types_.at(type).kind != Kind::Class; }

    /// The bytes of an embedded resource.
    [[nodiscard]] std::string_view content(ManifestResource resource) const;

private:
    enum class Kind : std::uint8_t { Class, Struct, Enum };
    struct TypeLinks {
        Row enclosing = 0;
        Row initializer = 0;
        Kind kind = Kind::Class;
        Rows properties{1, 1};
        Rows events{1, 1};
    };

    void index_types();
    void index_nesting();
    void append_name(std::string& text, Token type, int depth) const;
    [[nodiscard]] Kind kind_of_heirs(Token base) const;
    TypeLinks& links(Token type);
    [[nodiscard]] Token outer_type(Token type) const;

    std::string path_;
    std::string file_;
    Source source_;
    PeFile pe_;
    Metadata metadata_;
    std::vector<TypeLinks> types_;
    Lists<Row> nested_;
    std::vector<Row> method_owners_;
    std::vector<Row> field_owners_;
};

}  // namespace testtrace
