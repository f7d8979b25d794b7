namespace Generator;

/// <summary>Writes expressions of type int that use the library, whatever was decided about it.</summary>
sealed class Expressions(Choices choose)
{
    public const string Usings = "using System; using System.Linq; using System.Reflection; using System.Text.Json; " +
        "using System.Text.Json.Serialization; using System.Threading.Tasks; namespace Shop;";

    /// <summary>Reflection is rare outside the tests themselves, or nearly every test would reach it.</summary>
    public string Any(string at, string depth, int reflectsOneIn = 12)
    {
        var inner = choose.OneIn($"{at}.reflects", reflectsOneIn) ? Reflective(at, depth) : Direct(at, depth);
        return choose.Number($"{at}.wrapper", 9) switch
        {
            0 => $"new[] {{ 1, 2 }}.Sum(n => n + ({inner}))",
            1 => $"((Func<Task<int>>)(async () => await Task.FromResult({inner})))().Result",
            2 => $"new Lazy<int>(() => {{ return Local(); int Local() => {inner}; }}).Value",
            3 => $"new {{ Size = {inner} }}.Size",
            _ => inner,
        };
    }

    int Index(string at, string what, int limit) => choose.Number($"{at}.{what}", limit);

    string Class(string at) => $"C{Index(at, "class", Library.Classes)}";

    string Struct(string at) => $"S{Index(at, "struct", Library.Structs)}";

    string Enum(string at) => $"E{Index(at, "enum", Library.Enums)}";

    string Type(string at) => choose.OneIn($"{at}.isvalue", 4) ? Struct(at) : Class(at);

    string Through(string at, string receiver, string depth)
    {
        var k = Index(at, "slot", Library.Interfaces);
        return $"((object){receiver} as I{k})?.M{k}({depth}) ?? -1";
    }

    string Direct(string at, string depth) => choose.Among<Func<string>>($"{at}.form",
        () => $"new {Class(at)}().M{Index(at, "method", 2)}({depth})",
        () => $"((Root)new {Class(at)}()).M{Index(at, "method", 2)}({depth})",
        () => $"((Func<int, int>)((Root)new {Class(at)}()).M{Index(at, "method", 2)})({depth})",
        () => $"((object)new {Class(at)}() as C{Index(at, "cast", 3)})?.M{Index(at, "method", 2)}({depth}) ?? -1",
        () => Through(at, $"new {Type(at)}()", depth),
        () => Through(at, $"new {Class(at)}()", depth),
        () => Through(at, $"(new {Class(at)}() as IMaker)?.Make()", depth),
        () => $"(new {Class(at)}() as ISource<Root>)?.Get()?.M0({depth}) ?? -1",
        () => $"((Root)new {Class(at)}()).Twin()?.M1({depth}) ?? -1",
        () => $"new Wrap<{Class(at)}>().M0({depth})",
        () => $"Use.Size<{Type(at)}>({depth})",
        () => $"Use.Made<{Type(at)}>({depth})",
        () => $"Use.Blank<{Struct(at)}>({depth})",
        () => $"Use.Text(new {Type(at)}())",
        () => $"Use.Text(({Enum(at)}){Index(at, "number", 4)})",
        () => $"Enum.GetValues<{Enum(at)}>().Length + (int){Enum(at)}.A",
        () => $"System.Runtime.CompilerServices.Unsafe.SizeOf<{Struct(at)}>()",
        () => $"{Class(at)}.Shared{Class(at)[1..]}",
        () => $"new {Class(at)}().F{Class(at)[1..]}",
        () => $"Help.H{Index(at, "helper", Library.Helpers)}({depth})")();

    string Reflective(string at, string depth) => choose.Among<Func<string>>($"{at}.reflection",
        () => $"Use.Text(JsonSerializer.Serialize<object>(new {Class(at)}()))",
        () => $"Use.Text(JsonSerializer.Serialize(JsonSerializer.Deserialize<{Class(at)}>(\"{{}}\")))",
        () => $"typeof({Class(at)}).GetCustomAttribute<TagAttribute>()?.Value ?? -1",
        () => $"(int?)typeof({Type(at)}).GetMethod(\"M{Index(at, "slot", Library.Interfaces)}\")?.Invoke(new {Type(at)}(), [{depth}]) ?? -1",
        () => $"Use.Text(string.Concat(new {Type(at)}().GetType().GetMembers().Select(member => member.Name)))",
        () => $"typeof({Type(at)}).GetInterfaces().Length",
        () => $"typeof(Root).Assembly.GetTypes().Count(type => type.IsAssignableTo(typeof(I{Index(at, "slot", Library.Interfaces)})))",
        () => Through(at, $"Activator.CreateInstance(typeof({Type(at)}))", depth),
        () => Through(at, $"Activator.CreateInstance(typeof(Root).Assembly.GetType(\"Shop.{Type(at)}\"))", depth))();
}
