using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

namespace Scenarios;

/// <summary>Holds a selection against the names in the test assembly, which it reads without the product's help.</summary>
static class Expectations
{
    public static IEnumerable<string> Check(string output, string? code, Selection selection)
    {
        if (selection.Code != code)
        {
            yield return $"expected {code ?? "a selection"}, but got {selection.Code ?? "a selection"}: {selection.Reason}";
        }
        if (selection.Code is not null)
        {
            yield break;
        }
        var names = Names(Path.Combine(output, "Tests.dll"));
        var needed = names.Where(name => name.Split('.')[^1] is var last && (Starts(last, "Breaks") || Starts(last, "Runs"))).ToList();
        if (needed.Count == 0 && !names.Any(IsSpared))
        {
            yield return "no test is named Breaks, Runs or Spared";
        }
        foreach (var name in needed.Where(name => !selection.Tests.Keys.Any(test => test == name || Starts(test, name + "."))))
        {
            yield return $"MISS {name} ({selection.Reason})";
        }
        foreach (var (name, reason) in selection.Tests.Where(test => IsSpared(test.Key)))
        {
            yield return $"WIDE {name}: {reason}";
        }
    }

    static bool Starts(string text, string prefix) => text.StartsWith(prefix, StringComparison.Ordinal);

    static bool IsSpared(string name) => name.Contains(".Spared", StringComparison.Ordinal);

    /// <summary>The classes and methods, but for those that a compiler or a generator made.</summary>
    static List<string> Names(string assembly)
    {
        using var image = new PEReader(File.OpenRead(assembly));
        var reader = image.GetMetadataReader();
        string Name(TypeDefinition type) =>
            $"{(type.IsNested ? Name(reader.GetTypeDefinition(type.GetDeclaringType())) : reader.GetString(type.Namespace))}.{reader.GetString(type.Name)}";
        return [.. reader.TypeDefinitions.Select(reader.GetTypeDefinition)
            .SelectMany(type => type.GetMethods()
                .Select(method => $"{Name(type)}.{reader.GetString(reader.GetMethodDefinition(method).Name)}").Append(Name(type)))
            .Where(name => Starts(name, "Shop.") && name.IndexOfAny(['<', '@', '$']) < 0)
            .Select(Selection.Plain).Distinct()];
    }
}
