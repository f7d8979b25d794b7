using System;

namespace TestTrace.MSBuild;

/// <summary>A request that is sent when this is disposed, by which time MSBuild logs nothing more.</summary>
internal sealed class LaterRequest((string Name, string Value)[] request) : IDisposable
{
    public void Dispose()
    {
        foreach (var line in NativeCore.Execute(request)["Summary"])
        {
            Console.WriteLine(line);
        }
    }
}
