using System;

namespace TestTrace.MSBuild;

/// <summary>A request that is sent when this is disposed, by which time MSBuild logs nothing more.</summary>
internal sealed class LaterRequest(FieldList request) : IDisposable
{
    public void Dispose()
    {
        foreach (var line in NativeCore.Execute(request).All("Summary"))
        {
            Console.WriteLine(line);
        }
    }
}
