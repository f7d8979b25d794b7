using System.Diagnostics;

namespace Scenarios;

/// <summary>A fault in a case or in its tools, as opposed to a wrong selection.</summary>
sealed class CaseException(string message) : Exception(message);

static class Command
{
    public static string Sdk { get; } = (string)AppContext.GetData("SdkFolder")!;

    /// <summary>Returns what the command printed. It must end with 0 or one of <paramref name="alsoFine"/>.</summary>
    public static string Run(string[] words, int[]? alsoFine = null, string folder = "")
    {
        var start = new ProcessStartInfo(words[0], words[1..])
        {
            RedirectStandardOutput = true,
            RedirectStandardError = true,
            WorkingDirectory = folder,
            Environment = { ["TESTINGPLATFORM_TELEMETRY_OPTOUT"] = "1", ["DOTNET_CLI_TELEMETRY_OPTOUT"] = "1" },
        };
        using var process = Process.Start(start)!;
        var (output, errors) = (process.StandardOutput.ReadToEndAsync(), process.StandardError.ReadToEndAsync());
        if (!process.WaitForExit(TimeSpan.FromMinutes(5)))
        {
            process.Kill(entireProcessTree: true);
        }
        process.WaitForExit();
        return process.ExitCode == 0 || (alsoFine ?? []).Contains(process.ExitCode)
            ? output.Result
            : throw new CaseException($"{string.Join(' ', words)} ended with {process.ExitCode}\n{output.Result}{errors.Result}");
    }
}
