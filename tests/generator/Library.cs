namespace Generator;

/// <summary>Writes the code under test. Every method takes a depth, <c>d</c>, which ends all recursion.</summary>
sealed class Library(Choices choose)
{
    public const int Classes = 7, Structs = 2, Interfaces = 4, Helpers = 4, Leaves = 4, Enums = 2;

    /// <summary>Interface Ik declares Mk. Root has the first two, so for the others a default method can win.</summary>
    const int RootMethods = 2;

    const string Fixed = """
        public class TagAttribute(int value) : Attribute { public int Value => value + Leaf.K0(); }
        public interface IUnit { static virtual int Size(int d) => 3; }
        public interface ISource<out T> { T Get(); }
        public interface IMaker { Root Make(); }
        public interface IMaker<T> : IMaker where T : Root, new() { Root IMaker.Make() => new T(); }
        public class Wrap<T> : Root where T : Root, new() { public override int M0(int d) => d <= 0 ? 1 : new T().M1(d - 1); }
        public static class Use {
            public static int Text(object text) => $"{text}".Aggregate(0, (sum, letter) => sum * 31 + letter);
            public static int Size<T>(int d) where T : IUnit => T.Size(d);
            public static int Made<T>(int d) where T : new() => (new T() as I0)?.M0(d) ?? Text(new T());
            public static int Blank<T>(int d) where T : struct, I2 => default(T).M2(d);
        }
        """;

    readonly Expressions expressions = new(choose);

    public string Write() => string.Join('\n', [
        Expressions.Usings, Fixed,
        $"public class Root {{ {Each(RootMethods, k => $"public virtual int M{k}(int d) => {Body($"Root.M{k}")};")} public virtual Root Twin() => this; }}",
        $"public static class Leaf {{ {Each(Leaves, k => $"public static int K{k}() => {choose.Number($"K{k}.leaf", 100)};")} }}",
        Type("public static class Help", "Help", [.. Enumerable.Range(0, Helpers).Select(k => $"public static int H{k}(int d) => {Body($"H{k}")};")]),
        Each(Enums, Enum), Each(Interfaces, Interface), Each(Structs, Struct), Each(Classes, Class),
    ]);

    static string Each(int count, Func<int, string> write) => string.Join('\n', Enumerable.Range(0, count).Select(write));

    string Body(string at) => choose.OneIn($"{at}.calls", 4) ? $"d <= 0 ? 0 : {expressions.Any(at, "d - 1")}" : Simple(at);

    string Simple(string at) => choose.OneIn($"{at}.simple", 4) ? $"Leaf.K{choose.Number($"{at}.callee", Leaves)}()" : $"{choose.Number($"{at}.literal", 100)}";

    string Tag(string at) => choose.Maybe($"{at}.tagged", 3, () => $"[Tag({choose.Number($"{at}.tag", 100)})] ");

    string Type(string header, string name, string[] members)
    {
        var added = choose.Maybe($"{name}.added", 2, () => $"static async Task<int> Added{name}(int k) => await Task.Run(() => new {{ k }}.k);");
        var ordered = choose.OneIn($"{name}.order", 2) ? members : Enumerable.Reverse(members);
        return $"{header} {{\n{string.Concat(ordered.Prepend(added).Where(member => member != "").Select(member => $"    {member}\n"))}}}";
    }

    string Enum(int k) => $"{choose.Maybe($"E{k}.flags", 3, () => "[Flags] ")}public enum E{k} {{ " +
        $"A = {choose.Among($"E{k}.value", 0, 1)}, {choose.Among($"E{k}.name", "B", "C")} = 2{choose.Maybe($"E{k}.member", 2, () => ", D")} }}";

    string Interface(int k)
    {
        var extends = k > 0 && choose.OneIn($"I{k}.extends", 3);
        var inherited = extends ? choose.Maybe($"I{k}.specific", 2, () => $"int I{k - 1}.M{k - 1}(int d) => {Body($"I{k}.M{k - 1}")};") : "";
        return $"public interface I{k}{(extends ? $" : I{k - 1}" : "")} {{ int M{k}(int d) => {Body($"I{k}.M{k}")}; {inherited} }}";
    }

    string Struct(int k) => Type($"public {choose.Among($"S{k}.record", "", "record ")}struct S{k} : I2, IUnit{choose.Maybe($"S{k}.interface", 2, () => ", I0")}", $"S{k}", [
        "public int Value;",
        k == 0 ? "" : choose.Maybe($"S{k}.field", 2, () => $"public {choose.Among($"S{k}.fieldtype", "S0", "E0", "long")} Inner;"),
        choose.Maybe($"S{k}.constructor", 2, () => $"public S{k}() => Value = {Simple($"S{k}.new")};"),
        choose.Maybe($"S{k}.M0.declared", 2, () => $"public int M0(int d) => {Body($"S{k}.M0")};"),
        choose.Maybe($"S{k}.M2.declared", 2, () => $"{choose.Among($"S{k}.M2.explicit", "public int ", "int I2.")}M2(int d) => {Body($"S{k}.M2")};"),
        .. Shared($"S{k}"),
    ]);

    string[] Shared(string name) =>
    [
        choose.Maybe($"{name}.text", 3, () => $"public override string ToString() => \"t\" + {Simple($"{name}.ToString")};"),
        choose.Maybe($"{name}.static", 2, () => $"public static int Size(int d) => {Body($"{name}.Size")};"),
    ];

    /// <summary>An earlier class, or none.</summary>
    int? BaseOf(int k) => k == 0 || choose.OneIn($"C{k}.rooted", 3) ? null : choose.Number($"C{k}.base", k);

    /// <summary>The modifiers with which a class declares a method, or null if it does not.</summary>
    string? Modifiers(int k, int method) => choose.Among($"C{k}.M{method}.modifiers", null, null, null, "override", "override", "sealed override", "new virtual", "new") switch
    {
        "override" or "sealed override" when !CanOverride(BaseOf(k), method) => "virtual",
        var modifiers => modifiers,
    };

    bool CanOverride(int? type, int method) => type is not { } k ? method < RootMethods
        : Modifiers(k, method) is { } modifiers ? modifiers is not ("new" or "sealed override") : CanOverride(BaseOf(k), method);

    string Class(int k)
    {
        var name = $"C{k}";
        string Other(string what) => $"C{choose.Number($"{name}.{what}", Classes)}";
        var listed = Enumerable.Range(0, Interfaces).Where(one => choose.OneIn($"{name}.I{one}.interface", 3)).ToList();
        var (isSource, isMaker) = (choose.OneIn($"{name}.source", 3), choose.OneIn($"{name}.maker", 4));
        string[] bases =
        [
            BaseOf(k) is { } parent ? $"C{parent}" : choose.OneIn($"{name}.generic", 3) ? $"Wrap<{Other("argument")}>" : "Root",
            "IUnit", .. listed.Select(one => $"I{one}"),
            isSource ? $"ISource<{name}>" : "", isMaker && BaseOf(k) is null ? $"IMaker<{Other("argument")}>" : "",
        ];
        return Type($"{Tag(name)}public class {name} : {string.Join(", ", bases.Where(one => one != ""))}", name, [
            .. Enumerable.Range(0, Interfaces).Select(method => Method(k, method)),
            .. listed.Select(one => choose.Maybe($"{name}.I{one}.explicit", 3, () => $"int I{one}.M{one}(int d) => {Body($"{name}.I{one}")};")),
            isSource ? $"{name} ISource<{name}>.Get() => {choose.Among($"{name}.result", "this", "null")};" : "",
            choose.Maybe($"{name}.covariant", 3, () => $"public override {name} Twin() => {choose.Among($"{name}.Twin.result", "this", "null")};"),
            $"public int F{k} = {Simple($"{name}.F")};",
            $"public static int Shared{k}{choose.Maybe($"{name}.initializer", 2, () => $" = {Simple($"{name}.Shared")}")};",
            choose.Maybe($"{name}.cctor", 4, () => $"static {name}() {{ if ({Simple($"{name}.cctor")} % 7 == 0) throw new Exception(); Shared{k}++; }}"),
            choose.Maybe($"{name}.property", 2, () => Property(k)),
            .. Shared(name),
        ]);
    }

    string Method(int k, int method)
    {
        var at = $"C{k}.M{method}";
        return Modifiers(k, method) is not { } modifiers ? ""
            : $"public {modifiers} int M{method}(int d) => {(method < RootMethods && choose.OneIn($"{at}.chains", 3) ? $"base.M{method}(d) + 1" : Body(at))};";
    }

    string Property(int k)
    {
        var attribute = choose.Among($"C{k}.P.attribute", "", "", "[JsonIgnore] ", $"[JsonPropertyName(\"p{k}\")] ");
        return attribute + choose.Among<Func<string>>($"C{k}.P.shape",
            () => $"public int P{k} => {Simple($"C{k}.P")};",
            () => $"public object P{k} => (E{k % Enums})2 + \"\";",
            () => $"public S{k % Structs} P{k} {{ get; set; }}",
            () => k == 0 ? "public int P0 { get; set; }" : $"public object P{k} => new C{choose.Number($"C{k}.P.class", k)}();")();
    }
}
