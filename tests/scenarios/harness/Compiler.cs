using System.Text;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.VisualBasic;

namespace Scenarios;

/// <summary>All that one assembly is made from.</summary>
sealed record Project(string Name, string Language, string[] Sources)
{
    public bool IsProgram { get; init; }
    public bool Optimize { get; init; }
    public string Root { get; init; } = "/src";
    public string[] Flags { get; init; } = [];
    public Compiled[] References { get; init; } = [];
    public (string Name, byte[] Content)[] Resources { get; init; } = [];
}

/// <param name="Folder">Holds what goes into a build's output.</param>
/// <param name="Reference">What others compile against. It stays the same when only bodies change.</param>
sealed record Compiled(string Name, string Folder, string Reference);

static class Compiler
{
    public static Compiled Compile(Kit kit, Project project)
    {
        object[] inputs =
        [
            kit.Home, project.Name, project.Language, project.IsProgram, project.Optimize, project.Root, .. project.Flags, .. project.Sources,
            .. project.References.Select(one => Files.Hash(File.ReadAllBytes(one.Reference))),
            .. project.Resources.Select(one => one.Name + Files.Hash(one.Content)),
        ];
        Compiled In(string home) => new(project.Name, Path.Combine(home, "out"), Path.Combine(home, project.Name + ".dll"));
        return In(Files.Cached("assemblies", inputs, home =>
        {
            Directory.CreateDirectory(In(home).Folder);
            if (project.Language == "fs")
            {
                RunFSharp(kit, project, In(home));
            }
            else
            {
                Emit(project.Language == "vb" ? VisualBasic(kit, project) : CSharp(kit, project), project, In(home));
            }
        }));
    }

    static IEnumerable<PortableExecutableReference> References(Kit kit, Project project) =>
        kit.References.Concat(project.References.Select(one => MetadataReference.CreateFromFile(one.Reference)));

    static Compilation CSharp(Kit kit, Project project)
    {
        var syntax = new CSharpParseOptions(preprocessorSymbols: kit.Symbols);
        Compilation compilation = CSharpCompilation.Create(
            project.Name,
            project.Sources.Select((text, index) =>
                CSharpSyntaxTree.ParseText(text, syntax, $"{project.Root}/{project.Name}/File{index}.cs", Encoding.UTF8)),
            References(kit, project),
            new(project.IsProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
                optimizationLevel: project.Optimize ? OptimizationLevel.Release : OptimizationLevel.Debug,
                allowUnsafe: true, warningLevel: 0, concurrentBuild: false, deterministic: true));
        if (project.Flags.Contains("generators"))
        {
            CSharpGeneratorDriver.Create(kit.Generators.Value, parseOptions: syntax)
                .RunGeneratorsAndUpdateCompilation(compilation, out compilation, out _);
        }
        return compilation;
    }

    static VisualBasicCompilation VisualBasic(Kit kit, Project project) => VisualBasicCompilation.Create(
        project.Name,
        [VisualBasicSyntaxTree.ParseText(project.Sources[0], null, $"{project.Root}/{project.Name}/File.vb", Encoding.UTF8)],
        References(kit, project),
        new VisualBasicCompilationOptions(OutputKind.DynamicallyLinkedLibrary, concurrentBuild: false, deterministic: true)
            .WithOptimizationLevel(project.Optimize ? OptimizationLevel.Release : OptimizationLevel.Debug));

    static void Emit(Compilation compilation, Project project, Compiled target)
    {
        var embeds = project.Flags.Contains("embedded-symbols");
        var path = Path.Combine(target.Folder, project.Name);
        using var image = File.Create(path + ".dll");
        using var symbols = embeds || project.Flags.Contains("no-symbols") ? null : File.Create(path + ".pdb");
        using var reference = project.Name == "Tests" ? null : File.Create(target.Reference);
        var options = new EmitOptions(
            debugInformationFormat: embeds ? DebugInformationFormat.Embedded : DebugInformationFormat.PortablePdb,
            pdbFilePath: $"{project.Root}/{project.Name}/obj/{project.Name}.pdb", includePrivateMembers: reference is null);
        var resources = project.Resources.Select(one => new ResourceDescription(one.Name, () => new MemoryStream(one.Content), true));
        var result = compilation.Emit(image, symbols, manifestResources: resources, options: options, metadataPEStream: reference);
        if (!result.Success)
        {
            throw new CaseException(string.Join('\n', result.Diagnostics.Where(one => one.Severity == DiagnosticSeverity.Error).Take(4)));
        }
    }

    static void RunFSharp(Kit kit, Project project, Compiled target)
    {
        var (source, image) = (Path.ChangeExtension(target.Reference, "fs"), Path.Combine(target.Folder, project.Name + ".dll"));
        var sign = project.Optimize ? "+" : "-";
        Files.Write(source, project.Sources[0]);
        Command.Run([
            "dotnet", Path.Combine(Command.Sdk, "FSharp", "fsc.dll"), "--target:library", "--targetprofile:netcore", "--noframework",
            "--nocopyfsharpcore", "--deterministic+", "--debug:portable", $"--optimize{sign}", $"--tailcalls{sign}", $"--out:{image}",
            $"--pathmap:{Path.GetDirectoryName(source)}={project.Root}", .. References(kit, project).Select(one => $"-r:{one.FilePath}"), source]);
        Files.Link(image, target.Reference);
    }
}
