using System.Collections.Concurrent;
using System.Reflection;
using System.Text.Json.Nodes;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Scenarios;

/// <summary>A test project that was really built: its output folder, and what its compiler was given.</summary>
sealed class Kit
{
    static readonly ConcurrentDictionary<string, Lazy<Kit>> Known = [];
    static readonly ConcurrentDictionary<string, PortableExecutableReference> Opened = [];

    Kit(string name)
    {
        Name = name;
        var project = File.ReadAllText(Path.Combine(Folder, "Tests.csproj"));
        Home = Files.Cached("kits", [name, project], home =>
        {
            Files.Write(Path.Combine(home, "Tests.csproj"), project);
            Files.Write(Path.Combine(home, "facts.json"), Command.Run([
                "dotnet", "build", home, $"-p:Kit={name}", "-t:Build", "--disable-build-servers",
                "-getItem:ReferencePath,Compile,Analyzer", "-getProperty:TargetDir,DefineConstants"]));
        });
        var facts = JsonNode.Parse(File.ReadAllText(Path.Combine(Home, "facts.json")))!;
        string[] Paths(string item) => [.. facts["Items"]![item]!.AsArray().Select(one => (string)one!["FullPath"]!)];
        Output = (string)facts["Properties"]!["TargetDir"]!;
        Symbols = ((string)facts["Properties"]!["DefineConstants"]!).Split(';', StringSplitOptions.RemoveEmptyEntries);
        References = [.. Paths("ReferencePath").Select(path => Opened.GetOrAdd(path, _ => MetadataReference.CreateFromFile(path)))];
        Sources = [.. Paths("Compile").Select(File.ReadAllText)];
        Generators = new(() => [.. Paths("Analyzer")
            .Where(path => Path.GetFileName(path).Contains("Generat", StringComparison.Ordinal))
            .SelectMany(path => new AnalyzerFileReference(path, new Loader()).GetGenerators(LanguageNames.CSharp))]);
    }

    /// <summary>Where the kit's project file is.</summary>
    public static string Folder { get; set; } = "";

    public string Name { get; }
    public string Home { get; }
    public string Output { get; }
    public string[] Symbols { get; }
    public string[] Sources { get; }
    public PortableExecutableReference[] References { get; }
    public Lazy<ISourceGenerator[]> Generators { get; }

    public string Namespace => Name switch
    {
        "nunit" => "NUnit.Framework",
        "mstest" => "Microsoft.VisualStudio.TestTools.UnitTesting",
        "tunit" => "TUnit.Core",
        _ => "Xunit",
    };

    public static Kit Of(Sections side) => Known.GetOrAdd(side.Words("kit").LastOrDefault("xunit"), name => new(() => new(name))).Value;

    sealed class Loader : IAnalyzerAssemblyLoader
    {
        public void AddDependencyLocation(string fullPath) { }

        public Assembly LoadFromPath(string fullPath) => Assembly.LoadFrom(fullPath);
    }
}
