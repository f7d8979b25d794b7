#include "build/runner_files.h"
#include "image/literal.h"

#include "reach/rules.h"
#include "support/text.h"

namespace testtrace {
namespace {

/// Whether a generic type or method asks for a type argument with a default constructor.
template <typename Handle>
bool may_construct(Definition<Handle> generic) {
    return generic && std::ranges::any_of(rows_of<GenericParam>(generic.image().metadata(), generic.token()),
                                          &GenericParam::has_default_constructor);
}

/// The same for a method that may be in a package, where any overload counts.
bool may_construct(Program& program, Unit& unit, Token method) {
    if (const auto own = program.method(unit, method)) {
        return may_construct(own);
    }
    const MemberRef member(unit.image->metadata(), method.row());
    const auto owner = program.type(unit, member.parent());
    return owner && std::ranges::any_of(owner.get().methods(), [&](auto one) {
               return one.name() == member.name() && may_construct(MethodId{owner.unit, one.row()});
           });
}

}  // namespace

void Rules::call(MethodId method, NodeId condition) {
    if (method.get().is_virtual()) {
        link(Fact::CallsSlot, method, condition);
    }
    link(Fact::Runs, method, condition);
}

void Rules::on_run(MethodId method) {
    auto& unit = *method.unit;
    const auto owner = owner_of(method);
    link(Fact::Touches, owner);
    if (!owner.get().is_before_field_init()) {
        initialize(owner);
    }
    if (!method.get().has_il()) {
        return on_bodiless(method);
    }
    if (is_record_contract(method) || (is_of_tests(unit) && is_runner_plumbing(owner))) {
        return;
    }
    const auto body = read_body(*unit.image, method.get());
    running_ = method;
    running_owner_ = owner;
    instructions_.clear();
    each_token(body.code, [&](const Instruction& one, const Cursor& from) {
        on_instruction(unit, one.op, one.token, from);
    });
    for (const auto& clause : body.clauses) {
        use_type(unit, clause.caught(), Fact::Touches);
    }
}

void Rules::on_bodiless(MethodId method) {
    auto& unit = *method.unit;
    if (method.get().is_native_import()) {
        grant(Power::Native);
        if (has_custom_marshaller(method)) {
            grant(powers::finds_types | powers::reflects);
        }
        // The marshaller makes handles and classes.
        each_named_type(method.get().signature(), [&](Token type, bool /*argument*/) {
            use_named_type(unit, type, Fact::RunsConstructors);
            use_named_type(unit, type, Fact::ReadsFields);
        });
    } else if (unit.image->has_attribute(method.token(), "UnsafeAccessorAttribute")) {
        each_named_type(method.get().signature(), [&](Token type, bool /*argument*/) {
            for (const auto fact : {Fact::ReadsFields, Fact::RunsMethods, Fact::RunsConstructors}) {
                use_named_type(unit, type, fact);
            }
        });
        if (std::ranges::any_of(method.get().params(), [&](auto parameter) {
                return unit.image->has_attribute(parameter.token(), "UnsafeAccessorTypeAttribute");
            })) {
            grant(powers::finds_types | powers::reflects);
        }
    }
}

void Rules::on_instruction(Unit& unit, Op op, Token token, const Cursor& code) {
    const auto& image = *unit.image;
    switch (token.table()) {
    case Table::UserString:
        if (const Literal text(image, token); mentions_.is_worth_reading(text) || text.ends_with(".dll")) {
            use_text(text.utf8());
        }
        return;
    case Table::StandAloneSig:
        return each_named_type(
            StandAloneSig(image.metadata(), token.row()).signature(),
            [&](Token type, bool /*argument*/) { use_named_type(unit, type, Fact::Touches); });
    case Table::Field:
        return use_field(unit, token, op);
    case Table::MemberRef:
        return on_member_ref(unit, op, token, code);
    case Table::MethodSpec:
        // The constructor is reached where the type argument is given, unless reflection gives it.
        if (is_constrained_new(running_, token)) {
            return graph_.link(has(Power::NewArguments), has(Power::Instantiates));
        }
        [[fallthrough]];
    case Table::MethodDef:
        return use_method(unit, token, op);
    default:
        break;
    }
    if (op == Op::Constrained || (op == Op::Ldtoken && !opens_no_door(image, code))) {
        return use_type(unit, token, Fact::Instantiates);
    }
    use_type(unit, token, Fact::Touches);
    // A value exists without a constructor. Any token of its type may be where it gets boxed.
    const auto type = program_.type(unit, token);
    if (op != Op::Isinst && op != Op::Castclass && type.is_own() && type.image().is_value_type(type.row)) {
        link(Fact::Creates, type);
    }
    // An empty array still tells what it could hold.
    if (op == Op::Newarr && type.is_own()) {
        link(Fact::Exposes, type, has(Power::Objects));
    }
}

void Rules::on_member_ref(Unit& unit, Op op, Token token, const Cursor& code) {
    const auto& image = *unit.image;
    auto& plain_calls = notes_[unit.index].plain_calls;
    if (plain_calls.has(token.row())) {
        return graph_.link(graph_.node(Fact::References, &unit, token.value()));
    }
    if (MemberRef(image.metadata(), token.row()).is_field()) {
        return use_field(unit, token, op);
    }
    if (!program_.method(unit, token)) {
        if (!starts_idiom(image, token)) {
            plain_calls.add(token.row());
        } else if (const auto names = names_looked_up(code)) {
            return use_names(*names);
        } else if (opens_no_door(image, code)) {
            return;
        }
    }
    use_method(unit, token, op);
}

std::optional<MemberNames> Rules::names_looked_up(const Cursor& call) {
    if (instructions_.empty()) {
        for (auto code = read_body(running_.image(), running_.get()).code; !code.done();) {
            instructions_.push_back(read_instruction(code));
        }
    }
    const auto found = std::ranges::upper_bound(instructions_, call.rest().data(), {},
                                                [](const Instruction& one) { return one.operand.data(); });
    return literal_member_names(running_.image(), instructions_,
                                static_cast<std::size_t>(found - instructions_.begin()));
}

void Rules::use_text(std::string_view text) {
    if (text.ends_with(".dll")) {
        grant(Power::LocatesCode);
        graph_.link(has(Power::Loads), has(Power::Files));
    }
    if (mentions_.may_name_document(text)) {
        graph_.link(has(Power::NamesChangedFile), has(Power::Files));
    }
    if (mentions_.may_name_source(text)) {
        graph_.link(has(Power::NamesChangedSource), has(Power::Files));
    }
}

/// A method of a class cannot run without an instance, whether it is virtual or not.
bool Rules::needs_instance(MethodId method) const {
    const auto row = method.get();
    const auto owner = owner_of(method);
    const bool has_this = running_ && !running_.get().is_static() && running_owner_ == owner;
    return !row.is_static() && !row.is_constructor() && !has_this && !owner.get().is_interface() &&
           !owner.image().is_value_type(owner.row);
}

void Rules::use_method(Unit& unit, Token token, Op op) {
    const auto method = program_.method(unit, token);
    // A plain reference to an own method says no more than the method does.
    if (!token.is(Table::MethodDef) &&
        (!method || token.is(Table::MethodSpec) || unit.image->declaring_type(token).is(Table::TypeSpec))) {
        graph_.link(graph_.node(Fact::References, &unit, token.value()));
    }
    if (!method) {
        return;
    }
    // `call` names a virtual instance method only to bypass its overrides.
    const auto row = method.get();
    if (row.is_virtual() && (op == Op::Callvirt || op == Op::Ldvirtftn || row.is_static())) {
        link(Fact::CallsSlot, method);
        // An interface can be its own type argument, and then no class lends its static methods a table.
        row.is_static() ? link(Fact::Runs, method) : link(Fact::Touches, owner_of(method));
    } else if (op == Op::Ldtoken) {
        call(method);
    } else if (needs_instance(method)) {
        link(Fact::Runs, method, graph_.node(Fact::HasInstance, owner_of(method)));
    } else {
        link(Fact::Runs, method);
    }
    if (op == Op::Newobj || (op == Op::Ldtoken && row.is_constructor())) {
        link(Fact::Creates, owner_of(method));
    }
    if (op == Op::Ldtoken || op == Op::Ldftn || op == Op::Ldvirtftn) {
        link(Fact::HoldsMethod, method, op == Op::Ldtoken ? 0 : has(Power::Delegates));
    }
}

void Rules::use_field(Unit& unit, Token token, Op op) {
    if (token.is(Table::MemberRef)) {
        graph_.link(graph_.node(Fact::References, &unit, token.value()));
    }
    const auto owner = token.is(Table::Field) ? TypeId{&unit, unit.image->owner(token)}
                                              : program_.type(unit, unit.image->declaring_type(token));
    if (!owner.is_own()) {
        return;
    }
    if (op == Op::Ldtoken || owner != running_owner_) {
        link(op == Op::Ldtoken ? Fact::Exposes : Fact::Touches, owner);
    }
    if (op == Op::Ldsfld || op == Op::Ldsflda || op == Op::Stsfld || op == Op::Ldtoken) {
        initialize(owner);
    }
}

void Rules::on_reference(Unit& unit, Token token) {
    const auto& metadata = unit.image->metadata();
    if (token.is(Table::MethodSpec)) {
        const MethodSpec instance(metadata, token.row());
        token = instance.method();
        const bool constructs = may_construct(program_, unit, token);
        const bool reinterprets = is_unchecked_cast(*unit.image, token);
        each_named_type(instance.arguments(), [&](Token type, bool /*argument*/) {
            use_argument(unit, type, constructs);
            if (reinterprets) {
                use_named_type(unit, type, Fact::HasInstance);
            }
        });
        if (!token.is(Table::MemberRef)) {
            return;
        }
    }
    const MemberRef member(metadata, token.row());
    const auto parent = unit.image->declaring_type(token);
    // An array of several dimensions has a constructor, and is full of values from the start.
    const bool is_array = parent.is(Table::TypeSpec) && !unit.image->named_type(parent);
    use_type(unit, parent, is_array ? Fact::Instantiates : Fact::Touches);
    const auto owner = program_.type(unit, parent);
    if (owner.unit != nullptr && owner.unit->own == nullptr) {
        use_foreign(unit, parent, member.name(), member.signature());
    } else if (owner.is_own() && !member.is_field() && !program_.method(unit, token)) {
        // The reference is older than the type. The runtime looks in the base types, or throws.
        for (const auto holder : program_.ancestry(owner) | std::views::filter(&TypeId::is_own)) {
            link(Fact::RunsMethods, holder);
        }
    }
}

void Rules::use_foreign(Unit& unit, Token type, std::string_view member, std::optional<Cursor> signature) {
    auto& home = *program_.type(unit, type).unit;
    link(Fact::DependsOn, home);
    if (const auto granted = api_.find(unit, type, home, member, signature)) {
        is_base_library(home.name) ? grant(*granted) : grant_from_library(*granted);
    } else {
        link(Fact::UsesLibrary, home);
    }
}

/// Each type within a type argument is a type argument too: `List<List<Order>>`.
void Rules::use_type(Unit& unit, Token token, Fact outermost) {
    bool constructs = false;
    each_named_type(*unit.image, token, [&](Token named, bool argument) {
        if (argument) {
            use_argument(unit, named, constructs);
        } else {
            use_named_type(unit, named, outermost);
        }
        constructs = constructs || (token.is(Table::TypeSpec) && may_construct(program_.type(unit, named)));
    });
}

void Rules::use_argument(Unit& unit, Token token, bool constructed) {
    use_named_type(unit, token, Fact::Instantiates);
    if (const auto type = program_.type(unit, token); constructed && type.is_own()) {
        construct_by_default(type, 0);
    }
}

void Rules::use_named_type(Unit& unit, Token token, Fact fact) {
    const auto type = program_.type(unit, token);
    if (type.is_own()) {
        return link(fact, type);
    }
    if (type.unit == nullptr) {
        return;
    }
    if (type.unit->own != nullptr) {  // It has lost the type, which counts as a change to its list of types.
        return link(Fact::Scans, *type.unit);
    }
    link(Fact::DependsOn, *type.unit);
    // The test may check how a failure is worded, which an assertion does from the members of objects.
    if (is_assertion_failure(unit.image->type_name(token))) {
        grant(powers::reads_objects);
    }
    if (fact == Fact::Touches) {
        return;
    }
    if (is_version_attribute(unit.image->type_name(token))) {
        grant(Power::Stamps);
    }
    // Reflection over a package's type runs the package's code.
    if (type && !is_base_library(type.unit->name) && !is_runner_assembly(type.unit->name) &&
        !api_.find(unit, token, *type.unit, ".ctor", std::nullopt)) {
        link(Fact::UsesLibrary, *type.unit, has(Power::RunsConstructors));
        link(Fact::UsesLibrary, *type.unit, has(Power::NewArguments));
    }
}

}  // namespace testtrace
