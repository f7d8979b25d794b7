using System.Runtime.InteropServices;
using System.Security.Cryptography;
using System.Text;

namespace Scenarios;

static class Files
{
    /// <summary>It lies outside the checkout, or every build in it would count this repository among its inputs.</summary>
    public static string Cache { get; } = Path.Combine(
        Environment.GetEnvironmentVariable("XDG_CACHE_HOME")
            ?? Path.Combine(Environment.GetFolderPath(Environment.SpecialFolder.UserProfile), ".cache"),
        "testtrace", "scenarios");

    /// <summary>The folder that <paramref name="fill"/> has made, in this run or an earlier one, from these inputs.</summary>
    public static string Cached(string kind, IEnumerable<object> inputs, Action<string> fill)
    {
        var key = Hash(Encoding.UTF8.GetBytes(string.Join('\0', inputs.Append(Command.Sdk))));
        var folder = Directory.CreateDirectory(Path.Combine(Cache, kind, key)).FullName;
        var done = folder + ".done";
        while (!File.Exists(done))
        {
            using var held = TryLock(folder + ".lock");
            if (held is null)
            {
                Thread.Sleep(20);
            }
            else if (!File.Exists(done))
            {
                fill(folder);
                File.WriteAllText(done, "");
            }
        }
        return folder;
    }

    public static string Hash(byte[] content) => Convert.ToHexString(SHA256.HashData(content))[..20];

    public static void Write(string path, string text) => File.WriteAllText(Vacate(path), text);

    public static void Link(string existing, string path)
    {
        if (link(existing, Vacate(path)) != 0)
        {
            File.Copy(existing, path);
        }
    }

    public static void LinkAll(string from, string to)
    {
        foreach (var file in Directory.EnumerateFiles(from, "*", SearchOption.AllDirectories))
        {
            Link(file, Path.Combine(to, Path.GetRelativePath(from, file)));
        }
    }

    /// <summary>What is there may be a link into the cache, which must not be written through.</summary>
    static string Vacate(string path)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(path)!);
        File.Delete(path);
        return path;
    }

    static FileStream? TryLock(string path)
    {
        try
        {
            return new FileStream(path, FileMode.OpenOrCreate, FileAccess.Write, FileShare.None);
        }
        catch (IOException) when (File.Exists(path))
        {
            return null;
        }
    }

    [DllImport("libc")]
    static extern int link(string existing, string path);
}
