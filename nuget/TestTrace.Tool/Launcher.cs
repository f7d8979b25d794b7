// Starts the native command with this process's arguments and streams, for SDKs that cannot start it themselves.
using System.Diagnostics;
using System.Runtime.InteropServices;

var system = OperatingSystem.IsWindows() ? "win" : OperatingSystem.IsMacOS() ? "osx" : "linux";
var platform = $"{system}-{RuntimeInformation.OSArchitecture}".ToLowerInvariant();
var command = Path.Combine(AppContext.BaseDirectory, "..", "..", "net10.0", platform, "testtrace");
if (!File.Exists(command))
{
    Console.Error.WriteLine($"TestTrace: error: this package holds no command for {platform}");
    return 1;
}

using var process = Process.Start(command, args);
process.WaitForExit();
return process.ExitCode;
