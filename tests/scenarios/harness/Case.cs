using System.Text.RegularExpressions;

namespace Scenarios;

/// <summary>One case of a .cases file. Its text starts with the sections that the file's cases share.</summary>
sealed record Case(string Name, string Text)
{
    public static IEnumerable<Case> Read(string file)
    {
        var parts = Regex.Split(File.ReadAllText(file), @"^== ([\w-]+).*\n", RegexOptions.Multiline);
        return parts[1..].Chunk(2).Select(part => new Case($"{Path.GetFileNameWithoutExtension(file)}/{part[0]}", parts[0] + part[1]));
    }

    public Sections Side(bool after) => new(Regex.Replace(Text, "«(.*?)¦(.*?)»", after ? "$2" : "$1", RegexOptions.Singleline));
}

/// <summary>One side of a case. Sections of one title are joined, and an empty one is absent.</summary>
sealed class Sections
{
    static readonly string[] Kinds =
    [
        "kit", "usings", "package", "package-name", "core", "lib", "program", "plugin", "tool", "support", "suite", "tests",
        "file", "resource", "satellite", "repo", "build", "flags", "root", "options", "baseline", "code",
    ];

    readonly Dictionary<string, string> parts = [];

    public Sections(string text)
    {
        foreach (var part in Regex.Split(text, @"^-- (.+)\n", RegexOptions.Multiline)[1..].Chunk(2))
        {
            if (!Kinds.Contains(part[0].Split(' ')[0]))
            {
                throw new CaseException($"there is no section called {part[0]}");
            }
            if (!string.IsNullOrWhiteSpace(part[1]))
            {
                parts[part[0]] = this[part[0]] + part[1].TrimEnd() + "\n";
            }
        }
    }

    public string? this[string title] => parts.GetValueOrDefault(title);

    public string[] Words(string title) => this[title]?.Split((char[])[' ', '\n'], StringSplitOptions.RemoveEmptyEntries) ?? [];

    /// <summary>The sections of one kind, each with the rest of its title.</summary>
    public IEnumerable<(string Name, string Text)> All(string kind) =>
        from part in parts
        where part.Key.Split(' ')[0] == kind
        select (part.Key[kind.Length..].Trim(), part.Value.TrimEnd());
}
