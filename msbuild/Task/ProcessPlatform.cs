using System;
using System.Runtime.InteropServices;

namespace TestTrace;

/// <summary>The platform of this process, which under emulation is not that of the machine.</summary>
internal static class ProcessPlatform
{
    /// <summary>As the packages name their folders. The runtime's own answer may name a distribution instead.</summary>
    public static string Name { get; } = $"{SystemName()}-{RuntimeInformation.ProcessArchitecture}".ToLowerInvariant();

    public static bool IsWindows => RuntimeInformation.IsOSPlatform(OSPlatform.Windows);

    public static bool IsMacOS => RuntimeInformation.IsOSPlatform(OSPlatform.OSX);

    private static string SystemName() =>
        IsWindows ? "win"
        : IsMacOS ? "osx"
        : RuntimeInformation.IsOSPlatform(OSPlatform.Linux) ? (HasGlibc() ? "linux" : "linux-musl")
        : RuntimeInformation.OSDescription.Split(' ')[0];

    private static bool HasGlibc()
    {
        try
        {
            return gnu_get_libc_version() != IntPtr.Zero;
        }
        catch (TypeLoadException)
        {
            return false;
        }
    }

    [DllImport("libc")]
    [DefaultDllImportSearchPaths(DllImportSearchPath.SafeDirectories)]
    private static extern IntPtr gnu_get_libc_version();
}
