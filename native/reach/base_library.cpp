// The powers of the base class library. A namespace that is not listed here is taken to do anything.
#include "reach/api_rules.h"

namespace testtrace {
namespace {

using namespace powers;  // NOLINT(google-build-using-namespace): the table reads as prose with it.
using enum ApiRule::When;

constexpr Powers by_name = finds_types | Unfiltered;
constexpr Powers any_member = Fields | Properties | Methods | Constructors | Unfiltered;
constexpr Powers binds_late =
    Objects | Fields | RunsProperties | RunsMethods | RunsConstructors | Instantiates;
constexpr Powers loads_file = Loads | Files | OtherPrograms;
constexpr Powers lists_folder = Files | ListsFolders;

constexpr std::string_view reflection = "System System.Reflection";
constexpr std::string_view any_type =
    "Type TypeInfo TypeExtensions RuntimeReflectionExtensions TypeDelegator IReflect";

// clang-format off
constexpr auto rules = std::to_array<ApiRule>({
    // Types and their members.
    {reflection, any_type, "GetType ReflectionOnlyGetType", by_name, TakesString},
    {reflection, any_type, "GetType", Objects},
    {reflection, any_type, "GetPropert* GetRuntimePropert* GetDeclaredProperty get_DeclaredProperties", Properties | Unfiltered},
    {reflection, any_type, "GetField* GetRuntimeField* GetDeclaredField get_DeclaredFields", Fields | Unfiltered},
    {reflection, any_type, "GetConstructor* get_DeclaredConstructors get_TypeInitializer", Constructors | Unfiltered},
    {reflection, any_type, "GetMethodInfo", Delegates},
    {reflection, any_type, "GetMethod* GetRuntimeMethod* GetDeclaredMethod* get_DeclaredMethods *Event* *InterfaceMap "
                           "*NestedType*", Methods | Unfiltered},
    {reflection, any_type, "InvokeMember", any_member | Invokes},
    {reflection, any_type, "*Members GetMember*", any_member},
    {reflection, "*", "get_Assembly get_Module", Assemblies},
    {reflection, any_type, "MakeGenericType", Instantiates},
    {reflection, any_type, "get_AssemblyQualifiedName", Versions},
    {reflection, any_type, "get_Is*Public get_IsNested?* get_IsVisible get_Attributes get_GUID get_StructLayoutAttribute "
                           "get_IsSerializable", Inspects},
    {reflection, "*", "get_DeclaringType get_ReflectedType", Outers},
    {reflection, "*", "*CustomAttribute* IsDefined", Attributes | Unfiltered},
    {reflection, any_type, "*", none},
    {"System", "Object Exception", "GetType", Objects},
    {"System", "Exception", "get_TargetSite", Stack},
    {"System", "Exception Environment", "get_StackTrace", StackText},
    {"System", "Activator", "CreateInstance", NewArguments, TakesNothing},
    {"System", "Activator", "*", by_name | loads_file | RunsConstructors, TakesString},
    {"System", "Activator", "*", RunsConstructors},
    {"System", "Lazy`*", ".ctor", NewArguments},
    {"System", "Array", "Initialize", NewArguments},
    {"System", "Delegate MulticastDelegate", "CreateDelegate", Objects | RunsMethods, TakesString},
    {"System", "Delegate MulticastDelegate", "CreateDelegate", Invokes},
    {"System", "Delegate MulticastDelegate", "get_Method", Delegates},
    {"System", "RuntimeMethodHandle", "GetFunctionPointer", Invokes},
    {"System", "ModuleHandle", "*", by_name | any_member},
    {"System", "AppDomain", "get_* add_* remove_* GetData SetData IsFinalizingForUnload", none},
    {"System", "AppDomain", "GetAssemblies", Loads},
    {"System", "AppDomain", "*", unknown | loads_file},
    {"System", "*", "*", none},

    {"System.Reflection", "Assembly AssemblyExtensions Module ModuleExtensions", "LoadFrom LoadFile UnsafeLoadFrom", loads_file},
    {"System.Reflection", "Assembly", "Load*", Loads, TakesString},
    {"System.Reflection", "Assembly", "Load*", loads_file},
    {"System.Reflection", "Assembly", "CreateInstance", ListsTypes | Unfiltered | RunsConstructors},
    {"System.Reflection", "Assembly", "get_EntryPoint", ListsTypes | Methods},
    {"System.Reflection", "Assembly", "*ManifestResource* GetSatelliteAssembly", Resources},
    {"System.Reflection", "Assembly", "Get*Assembly", Assemblies},
    {"System.Reflection", "Assembly Module", "get_Location get_*CodeBase get_FullyQualifiedName", LocatesCode},
    {"System.Reflection", "Assembly", "GetFile*", ReadsCode},
    {"System.Reflection", "Assembly AssemblyName", "get_FullName get_Version GetName", Versions},
    {"System.Reflection", "Assembly AssemblyExtensions Module ModuleExtensions", "*Type* GetReferencedAssemblies", ListsTypes | Unfiltered},
    {"System.Reflection", "Module ModuleExtensions", "*ModuleVersionId", ReadsCode},
    {"System.Reflection", "Module", "Resolve* GetMethod* GetField*", by_name | any_member},
    {"System.Reflection", "AssemblyName", "GetAssemblyName", Files},
    {"System.Reflection", "Assembly AssemblyName AssemblyExtensions Module ModuleExtensions *Attribute *Exception "
                          "IntrospectionExtensions Missing", "*", none},
    {"System.Reflection", "MemberInfo", "get_Name get_MemberType op_*", none},
    {"System.Reflection", "*", "op_* GetMethodFromHandle GetFieldFromHandle", none},
    {"System.Reflection", "PropertyInfo", "GetValue SetValue", RunsProperties},
    {"System.Reflection", "PropertyInfo PropertyInfoExtensions", "*Method GetAccessors", Properties},
    {"System.Reflection", "FieldInfo", "*", Fields},
    {"System.Reflection", "EventInfo", "AddEventHandler RemoveEventHandler", Invokes},
    {"System.Reflection", "MethodBase", "GetCurrentMethod", Stack},
    {"System.Reflection", "MethodBase", "GetMethodBody", ReadsCode},
    {"System.Reflection", "MethodInfo", "MakeGenericMethod", Instantiates},
    {"System.Reflection", "ConstructorInfo ConstructorInvoker", "Invoke Create", RunsConstructors},
    {"System.Reflection", "*", "Invoke CreateDelegate", Invokes},
    {"System.Reflection", "DispatchProxy", "*", Proxies | RunsConstructors},
    {"System.Reflection", "*", "*", Inspects},
    {"System.Reflection.Emit", "TypeBuilder ModuleBuilder", "*", Invokes | Proxies},
    {"System.Reflection.Emit", "*", "*", Invokes},
    // Libraries ask about hot reload, in order to clear their caches.
    {"System.Reflection.Metadata", "MetadataUpdater MetadataUpdateHandlerAttribute", "get_IsSupported .ctor", none},
    {"System.Reflection.Metadata* System.Reflection.PortableExecutable", "*", "*", ReadsCode},

    // The compiler's expression trees name their members by token. Those built by hand may look them up.
    {"System.Linq.Expressions", "*", "Compile*", Invokes},
    {"System.Linq", "Queryable EnumerableQuery*", "AsQueryable .ctor", Invokes},
    {"System.Linq.Expressions", "Expression", "Property PropertyOrField", Properties | Fields, TakesString},
    {"System.Linq.Expressions", "Expression", "Field", Fields, TakesString},
    {"System.Linq.Expressions", "Expression", "Call", Methods | Instantiates, TakesString},
    {"System.Linq.Expressions", "Expression", "New", Constructors},
    {"System.Linq.Expressions", "Expression", "Lambda Parameter Variable Constant Property Field Call Bind Quote get_* "
                                              "Member* Invoke NewArray* Block ToString", none},
    {"System.Linq.Expressions", "Expression", "*", Operators},
    {"System.Linq.Expressions System.Dynamic", "*", "*", none},
    {"Microsoft.CSharp.RuntimeBinder", "Binder", "Convert *Operation Invoke", Objects | Operators | Inspects},
    {"Microsoft.CSharp.RuntimeBinder", "Binder", "*Index", Objects | Operators | RunsProperties},
    {"Microsoft.CSharp.RuntimeBinder", "Binder", "*", binds_late},
    {"Microsoft.CSharp.RuntimeBinder", "*", "*", none},
    {"Microsoft.VisualBasic.CompilerServices", "*LateBinding Versioned", "*", binds_late},
    {"Microsoft.VisualBasic.CompilerServices", "Operators Conversions", "*Object* ChangeType", Objects | Operators},
    {"Microsoft.VisualBasic.CompilerServices", "*", "*", none},
    {"Microsoft.VisualBasic", "Strings Conversion Information DateAndTime Constants Collection *Attribute", "*", none},

    // The runtime's services.
    {"System.Runtime.CompilerServices", "RuntimeHelpers", "Run*Constructor GetUninitializedObject", RunsConstructors},
    {"System.Runtime.CompilerServices", "ConditionalWeakTable`2", "GetOrCreateValue", NewArguments},
    {"System.Runtime.InteropServices", "Marshal", "PtrToStructure", RunsConstructors | Fields},
    {"System.Runtime.InteropServices", "Marshal", "StructureToPtr SizeOf OffsetOf", Fields},
    {"System.Runtime.InteropServices", "NativeLibrary", "*", Native},
    {"System.Runtime.Loader", "*", "*", unknown | loads_file},
    {"System.Runtime.Serialization", "*Attribute *Exception SerializationInfo StreamingContext", "*", none},
    {"System.Runtime.Serialization*", "*", "*", serializes | Conventions | RunsMethods | finds_types},
    {"System.Threading", "LazyInitializer", "*", NewArguments},
    {"System.Resources", "*", "CreateFileBasedResourceManager", Files},
    {"System.Resources", "ResourceReader ResourceSet", ".ctor", Files, TakesString},
    {"System.Resources", "*", "*", Resources},

    // Files and processes. Writing a file does not depend on what it held.
    {"System.IO", "File", "Write* Append* Create CreateText Delete", none},
    {"System.IO", "Directory", "Create* GetParent", FileHandles},
    {"System.IO", "Directory", "Delete *CurrentDirectory", none},
    {"System.IO", "Directory DirectoryInfo", "Get*s Enumerate*", lists_folder},
    {"System.IO", "DirectoryInfo FileInfo FileSystemInfo", ".ctor get_*Name get_Parent get_Directory get_Extension", FileHandles},
    {"System.IO", "File FileInfo FileSystem* Directory DirectoryInfo RandomAccess", "*", Files},
    {"System.IO", "FileStream StreamReader", ".ctor", Files, TakesString},
    {"System.IO", "Path", "Exists", Files},
    {"System.IO.Compression System.Formats.Tar", "ZipFile* TarFile TarWriter", "*", lists_folder},
    {"System.IO.Enumeration", "*", "*", lists_folder},
    {"System.IO.MemoryMappedFiles System.IO.IsolatedStorage System.Net.Mail System.Security.Cryptography.X509Certificates", "*", "*", Files},
    {"System.Web", "HttpUtility", "*", none},
    {"System.Net", "WebClient *WebRequest", "*", Files},
    {"System.Xml System.Xml.XPath System.Xml.Linq System.Xml.Schema", "*", "Load* Create", Files, TakesString},
    {"System.Xml System.Xml.XPath System.Xml.Schema", "XmlTextReader XPathDocument *Resolver XmlSchemaSet", "*", Files},
    {"System.Diagnostics", "Process", "Start", Processes},
    {"System.Diagnostics", "FileVersionInfo", "*", Stamps | Files},
    {"System.Diagnostics", "StackFrame", "GetMethod", Stack},
    {"System.Diagnostics", "StackTrace", ".ctor", StackText},
    {"System.Diagnostics.Tracing", "EventSource", "Write", reads_objects},

    // Serializers, converters and validators.
    {"System.Text.Json", "JsonSerializer", "*", serializes},
    {"System.Text.Json", "JsonSerializerOptions", "GetConverter *GetTypeInfo", serializes},
    {"System.Text.Json.Nodes", "JsonValue JsonArray JsonNode", "Create Add ReplaceWith", serializes},
    {"System.Text.Json.Serialization.Metadata System.Text.Json.Schema System.Net.Http.Json", "*", "*", serializes},
    {"System.Text.Json.Serialization", "JsonStringEnumConverter*", "*", Attributes},
    {"System.Xml.Serialization", "*Attribute", "*", none},
    {"System.Xml.Serialization", "*", "*", serializes | Conventions},
    {"System.ComponentModel", "DefaultValueAttribute", ".ctor", serializes, TakesString},
    {"System.ComponentModel", "*Attribute *EventArgs *EventHandler *Exception INotify* I*Error* IEditableObject "
                              "BackgroundWorker Component", "*", none},
    {"System.ComponentModel", "*", "*", serializes | Conventions},
    {"System.ComponentModel.DataAnnotations*", "*Attribute ValidationResult ValidationException", ".ctor set_* get_* Success", none},
    {"System.ComponentModel.DataAnnotations*", "*", "*", serializes | Conventions | RunsMethods | Resources},
    {"System.Data", "DataSet DataTable", "ReadXml* WriteXml*", serializes | Files},
    {"System.Data.Common", "DbProviderFactories", "*", unknown},

    // All else in these namespaces calls only what it is handed.
    {"System.Buffers* System.Collections* System.Data System.Data.Common System.Diagnostics System.Diagnostics.CodeAnalysis "
     "System.Diagnostics.Contracts System.Diagnostics.Metrics System.Diagnostics.Tracing System.CodeDom.Compiler "
     "System.Formats.Asn1 System.Formats.Tar System.Globalization System.IO System.IO.Compression System.IO.Hashing "
     "System.IO.Pipelines System.IO.Pipes System.Linq System.Net System.Net.Http System.Net.Http.Headers System.Net.Mime "
     "System.Net.NetworkInformation System.Net.Security System.Net.Sockets System.Net.WebSockets System.Numerics "
     "System.Runtime System.Runtime.CompilerServices System.Runtime.ConstrainedExecution System.Runtime.ExceptionServices "
     "System.Runtime.InteropServices System.Runtime.InteropServices.Marshalling System.Runtime.Intrinsics* "
     "System.Runtime.Versioning System.Security System.Security.Authentication System.Security.Claims "
     "System.Security.Cryptography System.Security.Permissions System.Security.Principal System.Text "
     "System.Text.Encodings.Web System.Text.Json System.Text.Json.Nodes System.Text.Json.Serialization "
     "System.Text.RegularExpressions System.Text.Unicode System.Threading System.Threading.Channels "
     "System.Threading.Tasks* System.Timers System.Transactions System.Windows.Input System.Xml "
     "System.Xml.Linq System.Xml.Schema System.Xml.XPath Microsoft.Win32.SafeHandles", "*", "*", none},
});
// clang-format on

}  // namespace

std::span<const ApiRule> base_library_rules() {
    return rules;
}

}  // namespace testtrace
