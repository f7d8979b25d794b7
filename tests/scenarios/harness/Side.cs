using System.Resources;
using System.Text;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace Scenarios;

/// <summary>Lays out one side of a case as a checkout with a build in it.</summary>
sealed class Side(Sections sections, bool optimize, string checkout)
{
    const string Usings = """
        System System.Collections System.Collections.Generic System.IO System.Linq System.Reflection System.Runtime.CompilerServices
        System.Runtime.InteropServices System.Text System.Text.Json System.Text.Json.Serialization System.Threading System.Threading.Tasks
        """;

    const string NoDependencies = """{ "runtimeTarget": { "name": "any" }, "targets": { "any": { } }, "libraries": { } }""";

    readonly List<Compiled> referenced = [];
    readonly string output = Path.Combine(checkout, "Tests", "bin");

    Kit Kit => Kit.Of(sections);

    string Package => sections.Words("package-name").LastOrDefault("Vendor");

    /// <summary>Returns the output folder.</summary>
    public string Build()
    {
        if (sections["build"] is { } project)
        {
            var built = Files.Cached("projects", sections.All("repo").Cast<object>().Append(project), home =>
            {
                WriteRepository(home);
                Command.Run(["dotnet", "build", project.Trim(), "--disable-build-servers", "-p:NuGetAudit=false"], folder: home);
            });
            return Path.Combine(built, project.Trim(), "bin", "Debug", "net10.0");
        }
        Files.LinkAll(Kit.Output, output);
        CompileAll();
        ListDependencies();
        foreach (var (name, text) in sections.All("file"))
        {
            Files.Write(Path.Combine(output, name), text);
        }
        WriteRepository(checkout);
        return output;
    }

    void CompileAll()
    {
        Reference(Read("package", Package, "Vendor") is { } vendor ? vendor with { Flags = ["no-symbols"] } : null);
        Reference(Read("core", "Core", "Shop"));
        if ((Read("program", "Shop", "") ?? Read("lib", "Shop", "Shop")) is { } shop)
        {
            var resources = sections.All("resource").Select(one => Resource(one.Name, one.Text));
            Reference(shop with { Flags = sections.Words("flags"), Resources = [.. resources] });
        }
        foreach (var (culture, text) in sections.All("satellite"))
        {
            string[] source = [$"[assembly: System.Reflection.AssemblyCulture(\"{culture}\")]"];
            Place(new("Shop.resources", "", source) { Flags = ["no-symbols"], Resources = [Resource($"Texts.{culture}.resources", text)] }, culture);
        }
        Place(Read("plugin", "Plugin", "Shop"), "plugins");
        Place(Read("tool", "Tool", ""), "");
        Reference(Read("support", "Support", "Shop.Tests", Kit.Namespace));

        var facts = sections["tests"] is { } members ? $"{(Kit.Name == "mstest" ? "[TestClass] " : "")}public class Facts {{\n{members}}}" : "";
        var tests = Read("suite", "Tests", "Shop.Tests", Kit.Namespace, facts) ?? throw new CaseException("the case has no tests");
        Place(tests.Language != "" ? tests : tests with { IsProgram = true, Sources = [.. tests.Sources, .. Kit.Sources] }, "");
    }

    Project? Read(string kind, string name, string scope, string? framework = null, string more = "")
    {
        var (language, text) = sections.All(kind).FirstOrDefault(("", ""));
        if (text + more == "")
        {
            return null;
        }
        return new(name, language, [language == "" ? InNamespace($"{text}\n{more}", scope, framework) : text])
        {
            IsProgram = scope == "",
            Optimize = optimize,
            Root = sections.Words("root").LastOrDefault("/src"),
            Flags = framework == "TUnit.Core" ? ["generators"] : [],
            References = [.. referenced],
        };
    }

    /// <summary>Moves usings and assembly attributes to the top. Code that declares namespaces keeps them.</summary>
    string InNamespace(string code, string scope, string? framework)
    {
        var lines = code.Split('\n').ToLookup(line => Regex.IsMatch(line, @"^using [\w. =]+;$|^\[(assembly|module):"));
        var usings = Usings.Split(' ', '\n').Concat(sections.Words("usings")).Append(framework).OfType<string>();
        var header = usings.Select(name => $"global using {name};").Concat(lines[true].OrderBy(line => line.StartsWith('[')));
        var declaration = scope == "" || code.Contains("namespace ", StringComparison.Ordinal) ? "" : $"namespace {scope};";
        return $"{string.Join(' ', header)} {declaration}\n{string.Join('\n', lines[false])}";
    }

    void Reference(Project? project)
    {
        if (Place(project, "") is { } compiled)
        {
            referenced.Add(compiled);
        }
    }

    Compiled? Place(Project? project, string folder)
    {
        if (project is null)
        {
            return null;
        }
        var compiled = Compiler.Compile(Kit, project);
        Files.LinkAll(compiled.Folder, Path.Combine(output, folder));
        if (project.IsProgram)
        {
            Files.Link(Path.Combine(Kit.Output, "Tests.runtimeconfig.json"), Path.Combine(output, project.Name + ".runtimeconfig.json"));
        }
        return compiled;
    }

    static (string, byte[]) Resource(string name, string text)
    {
        if (!name.EndsWith(".resources", StringComparison.Ordinal))
        {
            return (name, Encoding.UTF8.GetBytes(text));
        }
        var content = new MemoryStream();
        using (var writer = new ResourceWriter(content))
        {
            foreach (var pair in text.Split('\n').Select(line => line.Split('=')))
            {
                writer.AddResource(pair[0], pair[1]);
            }
        }
        return (name, content.ToArray());
    }

    void ListDependencies()
    {
        var path = Path.Combine(output, "Tests.deps.json");
        var listing = JsonNode.Parse(File.ReadAllText(path))!;
        var target = listing["targets"]![0]!;
        foreach (var name in referenced.Select(one => one.Name))
        {
            target["Tests/1.0.0"]!["dependencies"]![name] = "1.0.0";
            target[$"{name}/1.0.0"] = new JsonObject { ["runtime"] = new JsonObject { [$"{name}.dll"] = new JsonObject() } };
            listing["libraries"]![$"{name}/1.0.0"] =
                new JsonObject { ["type"] = name == Package ? "package" : "project", ["serviceable"] = false, ["sha512"] = "" };
        }
        Files.Write(path, listing.ToJsonString());
        if (sections["program"] is not null)
        {
            // WebApplicationFactory insists on the file.
            Files.Write(Path.Combine(output, "Shop.deps.json"), NoDependencies);
        }
    }

    void WriteRepository(string root)
    {
        foreach (var (name, text) in sections.All("repo"))
        {
            Files.Write(Path.Combine(root, name), text);
        }
        if (sections.All("repo").Any())
        {
            Command.Run(["git", "init", "--quiet", "--template=", root]);
        }
    }
}
