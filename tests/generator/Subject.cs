using System.Reflection;
using System.Runtime.Loader;
using Microsoft.CodeAnalysis.CSharp;

namespace Generator;

/// <summary>One side of an edit: a library, and tests that each compute a number.</summary>
sealed record Subject(string Library, string Tests)
{
    public const int TestCount = 30;

    static readonly string[] Framework = ["Runtime", "Linq", "Collections", "Memory", "Text.Json"];
    static readonly string Xunit = typeof(Xunit.FactAttribute).Assembly.Location;
    static readonly MetadataReference[] References =
    [
        .. Framework.Select(name => Path.Combine(AppContext.BaseDirectory, "refs", $"System.{name}.dll")).Append(Xunit)
            .Select(path => MetadataReference.CreateFromFile(path)),
    ];

    public static Subject From(Choices choose)
    {
        var tests = Enumerable.Range(0, TestCount)
            .Select(k => $"    [Xunit.Fact] public void T{k}() => Result = {new Expressions(choose).Any($"T{k}", "2", reflectsOneIn: 5)};\n");
        return new(new Library(choose).Write(), $"{Expressions.Usings}\npublic class Facts {{\n    public int Result;\n{string.Concat(tests)}}}");
    }

    /// <summary>Compiles into <paramref name="folder"/>, and returns each test's result.</summary>
    public Dictionary<string, string> BuildAndRun(string folder, bool optimize)
    {
        var library = Compile("Shop", Library, optimize, References);
        var tests = Compile("Tests", Tests, optimize, [.. References, MetadataReference.CreateFromImage(library)]);
        Directory.CreateDirectory(folder);
        File.WriteAllBytes(Path.Combine(folder, "Shop.dll"), library);
        File.WriteAllBytes(Path.Combine(folder, "Tests.dll"), tests);
        File.Copy(Xunit, Path.Combine(folder, Path.GetFileName(Xunit)), overwrite: true);
        return Enumerable.Range(0, TestCount).ToDictionary(k => $"Shop.Facts.T{k}", k => RunAlone(library, tests, $"T{k}"));
    }

    public override string ToString() => $"{Library}\n{Tests}";

    byte[] Compile(string name, string source, bool optimize, MetadataReference[] references)
    {
        var image = new MemoryStream();
        var options = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, warningLevel: 0, concurrentBuild: false,
            deterministic: true, optimizationLevel: optimize ? OptimizationLevel.Release : OptimizationLevel.Debug);
        var result = CSharpCompilation.Create(name, [CSharpSyntaxTree.ParseText(source)], references, options).Emit(image);
        return result.Success ? image.ToArray() : throw new InvalidOperationException($"{result.Diagnostics[0]}\n{this}");
    }

    /// <summary>A context of its own keeps one test's static state from the next.</summary>
    static string RunAlone(byte[] library, byte[] tests, string name)
    {
        var context = new AssemblyLoadContext(name, isCollectible: true);
        context.LoadFromStream(new MemoryStream(library));
        var type = context.LoadFromStream(new MemoryStream(tests)).GetType("Shop.Facts")!;
        var instance = Activator.CreateInstance(type);
        try
        {
            type.GetMethod(name)!.Invoke(instance, null);
            return $"{type.GetField("Result")!.GetValue(instance)}";
        }
        catch (TargetInvocationException error)
        {
            return error.GetBaseException().GetType().Name;
        }
        finally
        {
            context.Unload();
        }
    }
}
