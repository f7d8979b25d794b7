#include "image/schema.h"

#include <bit>

namespace testtrace {
namespace {

using enum Table;

template <Table... Targets>
constexpr std::array<Table, sizeof...(Targets)> targets{Targets...};

template <Table... Targets>
constexpr Column to{Column::Index, targets<Targets...>,
                    static_cast<unsigned>(std::bit_width(sizeof...(Targets) - 1))};

constexpr Column u16{Column::U16};
constexpr Column u32{Column::U32};
constexpr Column text{Column::String};
constexpr Column guid{Column::Guid};
constexpr Column blob{Column::Blob};

template <Table... More>
constexpr Column has_attribute =
    to<MethodDef, Field, TypeRef, TypeDef, Param, InterfaceImpl, MemberRef, Module, DeclSecurity, Property,
       Event, StandAloneSig, ModuleRef, TypeSpec, Assembly, AssemblyRef, File, ExportedType, ManifestResource,
       GenericParam, GenericParamConstraint, MethodSpec, More...>;
constexpr Column any_type = to<TypeDef, TypeRef, TypeSpec>;
constexpr Column any_method = to<MethodDef, MemberRef>;
constexpr Column implementation = to<File, AssemblyRef, ExportedType>;

constexpr auto schema = [] {
    std::array<std::array<Column, most_columns>, table_count> all{};
    const auto of = [&](Table table) -> auto& {
        return all.at(static_cast<std::size_t>(table));
    };
    of(Module) = {u16, text, guid, guid, guid};
    of(TypeRef) = {to<Module, ModuleRef, AssemblyRef, TypeRef>, text, text};
    of(TypeDef) = {u32, text, text, any_type, to<Field>, to<MethodDef>};
    of(Field) = {u16, text, blob};
    of(MethodDef) = {u32, u16, u16, text, blob, to<Param>};
    of(Param) = {u16, u16, text};
    of(InterfaceImpl) = {to<TypeDef>, any_type};
    of(MemberRef) = {to<TypeDef, TypeRef, ModuleRef, MethodDef, TypeSpec>, text, blob};
    of(Constant) = {u16, to<Field, Param, Property>, blob};
    of(CustomAttribute) = {has_attribute<>, to<Unused, Unused, MethodDef, MemberRef, Unused>, blob};
    of(FieldMarshal) = {to<Field, Param>, blob};
    of(DeclSecurity) = {u16, to<TypeDef, MethodDef, Assembly>, blob};
    of(ClassLayout) = {u16, u32, to<TypeDef>};
    of(FieldLayout) = {u32, to<Field>};
    of(StandAloneSig) = {blob};
    of(EventMap) = {to<TypeDef>, to<Event>};
    of(Event) = {u16, text, any_type};
    of(PropertyMap) = {to<TypeDef>, to<Property>};
    of(Property) = {u16, text, blob};
    of(MethodSemantics) = {u16, to<MethodDef>, to<Event, Property>};
    of(MethodImpl) = {to<TypeDef>, any_method, any_method};
    of(ModuleRef) = {text};
    of(TypeSpec) = {blob};
    of(ImplMap) = {u16, to<Field, MethodDef>, text, to<ModuleRef>};
    of(FieldRva) = {u32, to<Field>};
    of(Assembly) = {u32, u16, u16, u16, u16, u32, blob, text, text};
    of(AssemblyProcessor) = {u32};
    of(AssemblyOs) = {u32, u32, u32};
    of(AssemblyRef) = {u16, u16, u16, u16, u32, blob, text, text, blob};
    of(AssemblyRefProcessor) = {u32, to<AssemblyRef>};
    of(AssemblyRefOs) = {u32, u32, u32, to<AssemblyRef>};
    of(File) = {u32, text, blob};
    of(ExportedType) = {u32, u32, text, text, implementation};
    of(ManifestResource) = {u32, u32, text, implementation};
    of(NestedClass) = {to<TypeDef>, to<TypeDef>};
    of(GenericParam) = {u16, u16, to<TypeDef, MethodDef>, text};
    of(MethodSpec) = {any_method, blob};
    of(GenericParamConstraint) = {to<GenericParam>, any_type};

    of(Document) = {blob, guid, blob, guid};
    of(MethodDebugInformation) = {to<Document>, blob};
    of(LocalScope) = {to<MethodDef>, to<ImportScope>, to<LocalVariable>, to<LocalConstant>, u32, u32};
    of(LocalVariable) = {u16, u16, text};
    of(LocalConstant) = {text, blob};
    of(ImportScope) = {to<ImportScope>, blob};
    of(StateMachineMethod) = {to<MethodDef>, to<MethodDef>};
    of(CustomDebugInformation) = {
        has_attribute<Document, LocalScope, LocalVariable, LocalConstant, ImportScope>, guid, blob};
    return all;
}();

}  // namespace

const std::array<Column, most_columns>& columns_of(Table table) {
    return schema.at(static_cast<std::size_t>(table));
}

}  // namespace testtrace
