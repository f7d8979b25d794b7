// Starts the native command with this process's arguments and streams, for SDKs that cannot start it themselves.
using System.Diagnostics;
using TestTrace;

var command = Path.Combine(
    AppContext.BaseDirectory, "..", "..", "net10.0", ProcessPlatform.Name, ProcessPlatform.IsWindows ? "testtrace.exe" : "testtrace");
if (!File.Exists(command))
{
    Console.Error.WriteLine($"TestTrace: error: TT1005: the package has no command for {ProcessPlatform.Name}");
    return 1;
}

// The command hears Ctrl+C too, and has a summary to print.
Console.CancelKeyPress += (_, press) => press.Cancel = true;
using var process = Process.Start(command, args);
process.WaitForExit();
return process.ExitCode;
