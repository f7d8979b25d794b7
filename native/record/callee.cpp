#include "record/callee.h"

#include "build/runner_files.h"
#include "reach/api_rules.h"
#include "support/text.h"

namespace testtrace {

Callee::Callee(Program& program, Unit& unit, const Line& call) : own(program.method(unit, call.token)) {
    const auto& image = *unit.image;
    const auto token = call.token.is(Table::MethodSpec)
                           ? MethodSpec(image.metadata(), call.token.row()).method()
                           : call.token;
    const MemberRef reference(image.metadata(), token.row());
    const bool is_reference = token.is(Table::MemberRef);
    name = is_reference ? reference.name() : image.method(token.row()).name();
    type = image.type_name(image.declaring_type(token));
    home = program.type(unit, image.declaring_type(token)).unit;

    auto signature = is_reference ? reference.signature() : image.method(token.row()).signature();
    const auto header = read_header(signature);
    has_this = header.has_this() && call.op != Op::Newobj;
    pops = header.parameters() + (has_this ? 1 : 0);
    skip_modifiers(signature);
    has_result = call.op == Op::Newobj || Element{signature.peek()} != Element::Void;
    auto note = [&](Token named, bool argument) {
        returns_task |= !argument && image.type_name(named).name_space == "System.Threading.Tasks";
    };
    NamedTypes visitor(note);
    walk_type(signature, visitor);
}

bool Callee::is_in_library() const {
    return home != nullptr && home->own == nullptr && !is_base_library(home->name) &&
           !is_runner_assembly(home->name);
}

bool Callee::is_trivial() const {
    if (own || home == nullptr || !is_base_library(home->name)) {
        return false;
    }
    if (type.name_space.starts_with("System.Collections") && !type.name.starts_with('I')) {
        return name.starts_with("get_") || (name == ".ctor" && pops == 0) ||
               is_one_of(name, {"set_Item", "Add", "TryAdd", "TryGetValue", "ContainsKey", "Clear", "Push",
                                "Pop", "Enqueue", "Dequeue"});
    }
    if (is_one_of(type.name, {"String", "StringBuilder"})) {
        return !is_one_of(name, {"Format", "Concat", "Join", "Create", "AppendFormat", "AppendJoin"});
    }
    return name == ".ctor"
               ? type.name == "Object" || type.name.starts_with("Func`") || type.name.starts_with("Action") ||
                     type.name.starts_with("Nullable") || type.name.ends_with("Exception")
               : is_one_of(type.name,
                           {"Char", "Int32", "Math", "Span`1", "ReadOnlySpan`1", "MemoryExtensions",
                            "Monitor", "Interlocked", "Volatile", "Nullable`1", "Unsafe"}) ||
                     name == "GetTypeFromHandle";
}

bool Callee::stores() const {
    return matches_any({"set_*", "Set*", "TrySet*", "Add*", "TryAdd*", "Append*", "Insert*", "Push",
                        "Enqueue", "Put*", "Store*", "Write", "*Exchange", "Increment", "Resize"},
                       name);
}

bool Callee::takes() const {
    return is_one_of(name, {"TryTake", "Take", "TryPop", "Pop", "TryDequeue", "Dequeue", "RemoveAt",
                            "RemoveFirst", "RemoveLast", "Exchange", "CompareExchange"});
}

bool Callee::remembers() const {
    return !own &&
           (matches_any({"GetOrAdd*", "GetOrCreate*", "GetOrSet*", "AddOrUpdate", "EnsureInitialized"},
                        name) ||
            (is_one_of(name, {"get_Value", "Force"}) &&
             matches_any({"*Lazy*", "ThreadLocal`1"}, type.name)) ||
            (name == "GetValue" && type.name == "ConditionalWeakTable`2") ||
            (name == "Get" && contains(type.name, "Pool")));
}

bool Callee::may_keep_result_of_delegate() const {
    if (is_in_library()) {
        // Endpoints and middleware run for each request.
        return !(type.name_space.starts_with("Microsoft.AspNetCore") &&
                 matches_any({"Map*", "Use", "Run", "AddEndpointFilter"}, name)) &&
               home->name != "FSharp.Core";
    }
    // The serializer's modifiers are added to a list, and the runtime asks once for an assembly.
    return !own && (type.name_space.starts_with("System.Text.Json") || name.ends_with("Resolve") ||
                    name.ends_with("Resolving") || (type.name == "ICollection`1" && name == "Add"));
}

bool is_called_per_use(TypeName contract) {
    return is_one_of(contract.name_space,
                     {"System.IO", "System.Linq", "System.Linq.Expressions", "System.Numerics",
                      "System.Runtime.CompilerServices", "System.Text"}) ||
           (contract.name_space == "System" && contract.name != "Attribute") ||
           matches_any({"System.Collections*", "System.Threading*", "Microsoft.FSharp.*"},
                       contract.name_space) ||
           matches_any({"Controller", "ControllerBase", "PageModel", "IMiddleware", "I*Filter", "IResult",
                        "IActionResult", "ILogger*", "IRequestHandler`?", "INotificationHandler`1",
                        "IPipelineBehavior`2", "*MessageHandler", "DelegatingHandler",
                        "*AuthorizationHandler*", "AuthenticationHandler`1", "IInterceptor"},
                       contract.name);
}

bool is_called_per_use(std::string_view method) {
    return is_one_of(method.substr(method.rfind('.') + 1),
                     {"ToString", "Equals", "GetHashCode", "Finalize", "Dispose", "DisposeAsync", "Read",
                      "Write", "ReadJson", "WriteJson", "GetEnumerator"});
}

}  // namespace testtrace
