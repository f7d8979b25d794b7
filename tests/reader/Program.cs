// Comparison DUMP_ASSEMBLY: compares our reader with the runtime's over every assembly of the .NET installation.
using System.Collections.Concurrent;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.InteropServices;
using TestTrace.ReaderTests;

var installation = Path.GetFullPath(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), "../../.."));
var enums = new ConcurrentDictionary<string, PrimitiveTypeCode>();
// Tools bring copies of the same libraries, and satellites hold no code, so one file of each name will do.
var corpus = new[] { "shared", "sdk" }
    .SelectMany(folder => Directory.EnumerateFiles(Path.Combine(installation, folder), "*.dll",
        SearchOption.AllDirectories).Order())
    .Append(typeof(Dump).Assembly.Location)
    .DistinctBy(Path.GetFileName)
    .AsParallel()
    .Where(LearnEnums)
    .ToList();

var totals = new ConcurrentDictionary<string, long>();
var failures = new ConcurrentBag<string>();
Parallel.ForEach(corpus, new ParallelOptions { MaxDegreeOfParallelism = Environment.ProcessorCount }, path =>
{
    using var image = new PEReader(File.OpenRead(path));
    try
    {
        foreach (var (kind, count) in new Comparison(image, DumpOf(path), enums).Compare(path))
        {
            totals.AddOrUpdate(kind, count, (_, sum) => sum + count);
        }
    }
    catch (InvalidDataException difference)
    {
        failures.Add($"{path}: {difference.Message}");
    }
});

Report("agrees with System.Reflection.Metadata", failures.IsEmpty, failures.Order().Take(20));
Report("the corpus holds every kind of input", !totals.IsEmpty && totals.Values.All(count => count > 0),
    totals.OrderBy(total => total.Key).Select(total => $"{total.Value} {total.Key}"));

static void Report(string name, bool passed, IEnumerable<string> details) =>
    Console.WriteLine(string.Join("\n    ", [$"{(passed ? "PASS" : "FAIL")} reader/{name}", .. details]));

Dump DumpOf(string path)
{
    using var process = Process.Start(new ProcessStartInfo(args[0], [path]) { RedirectStandardOutput = true })!;
    using var bytes = new MemoryStream();
    process.StandardOutput.BaseStream.CopyTo(bytes);
    process.WaitForExit();
    return process.ExitCode == 0
        ? new Dump(bytes.GetBuffer().AsMemory(0, (int)bytes.Length))
        : throw new InvalidDataException($"our reader ended with {process.ExitCode}");
}

// False for a file that is not an assembly.
bool LearnEnums(string path)
{
    using var image = new PEReader(File.OpenRead(path));
    if (!image.HasMetadata)
    {
        return false;
    }

    var reader = image.GetMetadataReader();
    foreach (var field in reader.FieldDefinitions.Select(reader.GetFieldDefinition))
    {
        if (field.Attributes.HasFlag(FieldAttributes.RTSpecialName) &&
            reader.StringComparer.Equals(field.Name, "value__"))
        {
            var kind = (PrimitiveTypeCode)reader.GetBlobBytes(field.Signature)[1];
            var name = reader.GetString(reader.GetTypeDefinition(field.GetDeclaringType()).Name);
            enums.AddOrUpdate(name, kind, (_, other) => other == kind ? kind : 0);
        }
    }

    return true;
}
